"""Recognising an export whose folder has no record of its files: one made by 0.1, or copied without the record."""

import re
from pathlib import Path

from placedict.files.fingerprints import digest, fingerprint
from placedict.files.outputs import Written
from placedict.records import REPORT_FILE
from placedict.store.runs import Run

_REPORT = re.compile(rb"placedict export: format (\w+),.*\n\n[\d,]+ names in ([\d,]+) rows\n")
# How each file begins, and the formats that write it with a line for each row.
_FILES = {
    "user.csv": (rb"[^\r\n]+,\d+,\d+,-?\d+,[^\r\n]+\n", ("unidic", "ipadic", "sudachi", "janome")),
    "userdict_ja.txt": ("[^#\r\n]+,カスタム名詞\n".encode(), ("kuromoji",)),
    "places.csv": (rb"\xef\xbb\xbfname,reading,formal_name,kind,area,sites,", ()),
    "places.jsonl": (rb'\{"name": .*"formal_name": .*"landmark_score": ', ("jsonl",)),
    "places.geojson": (rb'\{"type": "FeatureCollection", .*"formal_name": .*"landmark_score": ', ()),
    "patterns.jsonl": (rb'\{"label": "(FAC|GPE|LOC)", "pattern": .*"id": ', ()),
}
_COMPANIONS = {"user.csv": "user.dic", "userdict_ja.txt": "synonyms.txt"}


def unrecorded_export(last: Run | None, folder: Path) -> dict[str, Written]:
    """The store's last export can be confirmed by its fingerprint. Any other can only look untouched."""
    report = _REPORT.match(_content(folder / REPORT_FILE))
    if not report:
        return {}
    form, rows = report[1].decode(), int(report[2].replace(b",", b""))
    ours = [
        name
        for name, (start, formats) in _FILES.items()
        if re.match(start, content := _content(folder / name))
        and (form not in formats or len(content.splitlines()) == rows)
    ]
    confirmed = dict.fromkeys([*ours, *(_COMPANIONS[name] for name in ours if name in _COMPANIONS)], False)
    confirmed[REPORT_FILE] = False
    if last:
        files = [name for name in last.detail["report"]["files"] if (folder / name).is_file()]
        if digest(fingerprint(folder / name) for name in files) == last.detail["output"]:
            confirmed |= dict.fromkeys(files, True)
    present = (name for name in confirmed if (folder / name).is_file())
    return {name: Written([fingerprint(folder / name)], confirmed[name]) for name in present}


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""
