"""A user dictionary's file, read as the kind of dictionary that it is."""

import codecs
import csv
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from placedict.dictionary.formats import sudachi
from placedict.dictionary.formats.kind import Kind, Row
from placedict.dictionary.formats.kuromoji import KuromojiRows, SimpleRows
from placedict.dictionary.formats.mecab import IPADIC_WIDTH, MeCabRows
from placedict.dictionary.targets.search_engines import DICTIONARY
from placedict.dictionary.verify import Trial
from placedict.dictionary.words import Word
from placedict.errors import InputError
from placedict.files.text_files import TextFile
from placedict.japanese import mecab
from placedict.records import Fault
from placedict.runtime.scratch import scratch_folder

_NARROWEST_UNIDIC, _UNIDIC_3_WIDTH = 21, 33


@dataclass(frozen=True)
class UserDictionary:
    kind: Kind
    rows: dict[int, Row]
    """The rows that are safe to compile, by line."""
    faults: list[Fault]

    @property
    def lines(self) -> dict[str, int]:
        """The first line of each surface."""
        return {surface: line for line, row in reversed(self.rows.items()) if (surface := self.kind.surface(row))}

    @contextmanager
    def trial(self) -> Iterator[Trial]:
        rows = list(self.rows.values())
        with scratch_folder() as folder:
            loaded = self.kind.load(rows, folder) if rows else self.kind.plain
            yield Trial(self.kind.plain, loaded, map(Word.bare, self.lines), self.kind.splits(rows))


def read_dictionary(path: Path, dicdir: Path | None) -> UserDictionary:
    """`path` is a file or an export's folder."""
    file = TextFile(_dictionary_in(path) if path.is_dir() else path)
    content, lines = file.content(), list(file.lines())
    # Most cells recur in every row.
    parsed = [list(map(sys.intern, next(csv.reader([text]), []))) for text in lines]
    kind = _kind_of(file, [row for row in parsed if row and not (row[0].startswith("#") and len(row) < 5)], dicdir)
    faults, rows = list(_file_faults(file, content, kind)), {}
    surfaces: Counter[str] = Counter()
    for line, (text, row) in enumerate(zip(lines, parsed, strict=True), 1):
        if kind.is_skipped(line, text):
            continue
        found = list(kind.faults(row, text))
        surface = kind.surface(row)
        surfaces[surface] += bool(surface)
        if surfaces[surface] == kind.most_rows_for_a_surface + 1:
            found.append((kind.too_many_rows, "Keep one of them"))
        faults += (Fault(line, surface[:40], *fault) for fault in found)
        if not found and surfaces[surface] <= kind.most_rows_for_a_surface:
            rows[line] = row
    return UserDictionary(kind, rows, faults)


def _dictionary_in(folder: Path) -> Path:
    """The later export, if two formats share the folder."""
    found = [file for file in (folder / "user.csv", folder / DICTIONARY) if file.exists()]
    return max(found, key=lambda file: file.stat().st_mtime_ns, default=folder / "user.csv")


def _kind_of(file: TextFile, rows: Sequence[Row], dicdir: Path | None) -> Kind:
    if file.path.name == DICTIONARY:
        return KuromojiRows()
    if not rows:
        raise InputError(str(file), None, "it is empty, which crashes MeCab's compiler", "Add a row")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    usual = next(row for row in rows if len(row) == width)
    # Sudachi has a display form where MeCab's part of speech starts.
    if sudachi.header_of(rows[0]) or (
        width in sudachi.WIDTHS and usual[5].endswith(("詞", "辞", "記号", "空白")) and not usual[4].endswith("詞")
    ):
        return sudachi.SudachiRows(rows[0], dicdir)
    if width == 3 and usual[1].endswith("詞"):
        return SimpleRows()
    if width in (3, 4) and not usual[1].lstrip("-").isdigit():
        return KuromojiRows()
    if width == _UNIDIC_3_WIDTH and not dicdir:
        raise InputError(str(file), None, "its rows are for UniDic 3", "Give that dictionary's folder as --dicdir")
    return MeCabRows(
        dicdir or (mecab.ipadic_folder() if IPADIC_WIDTH <= width < _NARROWEST_UNIDIC else mecab.UNIDIC_LITE)
    )


def _file_faults(file: TextFile, content: bytes, kind: Kind) -> Iterator[Fault]:
    if content.startswith(codecs.BOM_UTF8):
        yield Fault(1, "", "a byte-order mark keeps the first entry from ever matching", "Save as UTF-8 without BOM")
    elif file.encoding != "utf-8" and content.decode(kind.encoding, "replace") != file.whole():
        yield Fault(
            1, "", f"the file is in {file.encoding}, so nothing matches if it is compiled as UTF-8", "Save as UTF-8"
        )
    if kind.minds_crlf and (at := content.find(b"\r\n")) >= 0:
        yield Fault(
            content.count(b"\n", 0, at) + 1, "", "CRLF line endings leave a \\r in each last column", "Save with LF"
        )
