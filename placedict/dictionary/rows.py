"""A user dictionary's CSV as MeCab will read it, with the faults that its compiler crashes on or says nothing about."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from placedict.errors import InputError
from placedict.files.text_files import TextFile
from placedict.japanese import mecab
from placedict.japanese.text import INVISIBLE
from placedict.records import Fault
from placedict.runtime.scratch import scratch_folder

_LINE_BUFFER = 8_192
_MAX_ROWS_PER_SURFACE = 255
_IPADIC_WIDTH = 13
_INTEGER = re.compile(r"-?[0-9]{1,12}")


@dataclass(frozen=True)
class UserDictionary:
    dicdir: Path
    rows: dict[int, list[str]]
    """The rows that are safe to compile, by line."""
    faults: list[Fault]

    @contextmanager
    def loaded(self) -> Iterator[mecab.Analyser]:
        with scratch_folder() as folder:
            yield mecab.compiled(self.rows.values(), folder / "user.csv", self.dicdir)


def read_dictionary(path: Path, dicdir: Path | None) -> UserDictionary:
    """Without `dicdir`, rows of 13 columns are taken to be for IPAdic, and others for unidic-lite."""
    file = TextFile(path / "user.csv" if path.is_dir() else path)
    content, lines = file.content(), list(file.lines())
    parsed = {line: next(csv.reader([text]), []) for line, text in enumerate(lines, 1)}
    if not any(parsed.values()):
        raise InputError(str(file), None, "it is empty, which crashes MeCab's compiler", "Add a row")
    commonest = Counter(map(len, filter(None, parsed.values()))).most_common(1)[0][0]
    dicdir = dicdir or (mecab.ipadic_folder() if commonest == _IPADIC_WIDTH else mecab.UNIDIC_LITE)
    faults, rows, system = list(_file_faults(file, content)), {}, _System(dicdir)
    surfaces: Counter[str] = Counter()
    for line, row in parsed.items():
        surface = row[0] if row else ""
        surfaces[surface] += 1
        found = list(system.faults(row, lines[line - 1]))
        if surfaces[surface] == _MAX_ROWS_PER_SURFACE + 1 and surface:
            found.append(("more than 255 rows have this surface, so the word is never found", "Keep one of them"))
        faults += (Fault(line, surface[:40], *fault) for fault in found)
        if not found and surfaces[surface] <= _MAX_ROWS_PER_SURFACE:
            rows[line] = row
    return UserDictionary(dicdir, rows, faults)


def _file_faults(file: TextFile, content: bytes) -> Iterator[Fault]:
    if content.startswith(codecs.BOM_UTF8):
        yield Fault(1, "", "a byte-order mark keeps the first entry from ever matching", "Save as UTF-8 without BOM")
    elif file.encoding != "utf-8":
        yield Fault(
            1, "", f"the file is in {file.encoding}, so nothing matches if it is compiled as UTF-8", "Save as UTF-8"
        )
    if (at := content.find(b"\r\n")) >= 0:
        yield Fault(
            content.count(b"\n", 0, at) + 1, "", "CRLF line endings leave a \\r in each last column", "Save with LF"
        )


class _System:
    """What the system dictionary expects of a row."""

    def __init__(self, dicdir: Path) -> None:
        analyser = mecab.system_analyser(dicdir)
        self._width = 4 + len(next(csv.reader([analyser.system_rows("札幌")[0].features])))
        self._id_limits = analyser.context_id_limits()
        self._classes = mecab.context_classes(dicdir) if (dicdir / "left-id.def").exists() else None

    def faults(self, row: list[str], text: str) -> Iterator[tuple[str, str]]:
        if not text.strip():
            yield "a blank line stops the compiler", "Remove it"
        elif len(text.encode()) >= _LINE_BUFFER:
            yield "the row is over 8 KB, so it and all later rows are dropped", "Shorten it"
        elif len(row) != self._width:
            quoting = len(row) > self._width or text.startswith('"')
            remedy = (
                "Put quotes round a cell that has a comma, and double its own quotes"
                if quoting
                else "Fill the rest with *"
            )
            yield (
                f"the row has {len(row)} columns and this dictionary has {self._width}, which can crash parsing",
                remedy,
            )
        else:
            yield from self._cell_faults(row)

    def _cell_faults(self, row: list[str]) -> Iterator[tuple[str, str]]:
        surface, cost = row[0], row[3].strip()
        if not surface or surface != surface.strip() or INVISIBLE.search(surface):
            yield (
                "the surface is empty, or has an outer space or an invisible character, so it does not match",
                "Trim it",
            )
        if not _INTEGER.fullmatch(cost):
            yield f"the cost {cost[:20]!r} is not a whole number", "Write one, such as 8000"
        elif not -32_768 <= int(cost) <= 32_767:
            yield (
                f"the cost {cost} wraps round to {(int(cost) + 32_768) % 65_536 - 32_768}",
                "Keep it within -32768 to 32767",
            )
        ids = [cell.strip() for cell in row[1:3]]
        if set(ids) <= {"", "-1"} and self._classes:
            if not any(columns.startswith(",".join(row[4:8])) for columns in self._classes):
                yield "no context id fits this part of speech", "Use the system dictionary's parts of speech"
        elif not all(
            _INTEGER.fullmatch(cell) and 0 <= int(cell) < limit
            for cell, limit in zip(ids, self._id_limits, strict=True)
        ):
            yield f"the context ids {'/'.join(ids)[:40]} are not in this dictionary", "Copy them from a similar word"
        elif self._classes and (meaning := self._classes[int(ids[0])].split(",")[:4])[0] != row[4]:
            yield (
                f"the context id {ids[0]} means {','.join(meaning)} here, not {row[4]}",
                "It may be another dictionary's id",
            )
        if surface == "日本" and any("," in cell for cell in row):
            yield "a comma in a row for 日本 stops fugashi from starting", "Remove the comma"
