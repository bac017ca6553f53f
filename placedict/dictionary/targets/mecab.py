"""MeCab user dictionaries. Context ids and columns are copied from words of the system dictionary."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from placedict.dictionary.targets.units import with_endings
from placedict.dictionary.words import Damage, Guards, Target, Word
from placedict.dictionary.workbench import folder_beside
from placedict.errors import ExportError
from placedict.japanese import mecab
from placedict.japanese.dictionary_files import compile_dictionary, dictionary_header, is_encodable, write_rows
from placedict.japanese.lattice import Parser
from placedict.japanese.text import as_reading
from placedict.records import NameRecord
from placedict.runtime.shell import command_line

# MeCab reads a row into 8 KB, and silently drops a longer one with all that follow it.
MAX_ROW_BYTES = 8_000
_PLACE_MODELS = ("札幌", "仙台", "東京")
_LANDMARK_MODELS = ("東芝", "富士山", "任天堂", "明治", "琵琶湖")
_IPADIC_WIDTH = 9
_MIN_GUARD_COST = -10_000


class _Template:
    """A system word's row, with its spelling and reading left open."""

    def __init__(self, analyser: mecab.Analyser, models: Sequence[str], parts_of_speech: tuple[str, ...]) -> None:
        rows = (row for model in models for row in analyser.system_rows(f"{model}に行く")[:1] if row.surface == model)
        row = next((row for row in rows if row.features.startswith(parts_of_speech)), None)
        if row is None:
            raise ExportError("That dictionary is neither a UniDic nor IPAdic. Give another --dicdir.")
        self.left_id, self.right_id = row.left_id, row.right_id
        columns = next(csv.reader([row.features]))
        self._fixed = [*columns[:4], *(value if value in ("固", "地名", "固有名") else "*" for value in columns[4:])]
        self._lemma = 6 if len(columns) == _IPADIC_WIDTH else 7
        self._surfaces = [index for index, value in enumerate(columns) if value == row.surface]
        self._readings = [index for index, value in enumerate(columns) if value == as_reading(value)]

    def row(self, word: Word) -> list[object]:
        columns = self._fixed.copy()
        for index in self._surfaces:
            columns[index] = word.surface
        for index in self._readings:
            columns[index] = word.reading or "*"
        columns[self._lemma] = word.lemma
        return [word.surface, self.left_id, word.ending or self.right_id, word.cost, *columns]


class MeCabTarget(Target):
    parser: mecab.Analyser

    def __init__(self, dicdir: Path) -> None:
        self.dicdir = dicdir
        self.parser = mecab.system_analyser(mecab.readable_twin(dicdir))
        self._encoding = mecab.encoding_of(dicdir)
        self._templates = {
            False: _Template(self.parser, _PLACE_MODELS, ("名詞,固有名詞,地名,一般", "名詞,固有名詞,地域,一般")),
            True: _Template(self.parser, _LANDMARK_MODELS, ("名詞,固有名詞,一般",)),
        }

    def refusal(self, word: Word) -> str | None:
        if len(word.surface) + len(word.reading or "") + len(word.lemma) > 200:
            row = ",".join(map(str, self._row(word))).replace('"', '""')
            if len(row.encode()) > MAX_ROW_BYTES:
                return "its row is too long for MeCab"
        if self._encoding != "utf-8" and not is_encodable(word.surface, self._encoding):
            return f"it has a character that {self._encoding} lacks"
        # fugashi counts the commas in this word's features to tell which UniDic it has.
        if word.surface == "日本" and "," in word.lemma:
            return "fugashi could not start with a comma in its formal name"
        return None

    def shaped(self, words: list[Word]) -> list[Word]:
        return with_endings(words, self.parser)

    def ending_before(self, damage: Damage) -> int | None:
        tokens, ids = self.parser.tokens(damage.text), self.parser.right_ids(damage.text)
        ends = {token.end: right_id for token, right_id in zip(tokens, ids, strict=True)}
        return (
            ends.get(damage.harmed.start) if damage.text[: damage.harmed.start].endswith(damage.word.surface) else None
        )

    def guards(self, damages: Sequence[Damage], bare: Parser) -> Guards:
        """The harmed word's own row again, just cheap enough to survive. What it protects parses as before."""
        guards: dict[str, Sequence[object]] = {}
        for damage in sorted(damages, key=lambda damage: damage.shortfall):
            rows = dict(zip(self.parser.tokens(damage.text), self.parser.system_rows(damage.text), strict=True))
            # An ordinary word that is also a town (一円) is not made stronger everywhere for one address.
            is_wanted = damage.harmed.is_proper or damage.word.record.decision
            if (row := rows.get(damage.harmed)) and is_wanted and not damage.harmed.unknown:
                cost = max(row.cost - damage.shortfall - 1, _MIN_GUARD_COST)
                guards[row.surface] = [row.surface, row.left_id, row.right_id, cost, *next(csv.reader([row.features]))]
        return guards

    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        loaded = mecab.compiled(self._rows(words, guards), folder / "user.csv", self.parser.dicdir)
        _check_size(folder, len(words) + len(guards))
        return loaded

    def write(self, words: Sequence[Word], guards: Guards, records: Sequence[NameRecord], folder: Path) -> Parser:
        if self.parser.dicdir == self.dicdir:
            return self.load(words, guards, folder)
        # Python converts the rows, because MeCab's compiler may have been built without iconv.
        write_rows(folder / "user.csv", self._rows(words, guards), self._encoding)
        compile_dictionary(folder / "user.csv", folder / "user.dic", self.dicdir)
        _check_size(folder, len(words) + len(guards))
        write_rows(folder / "user.csv", self._rows(words, guards))
        return self.load(words, guards, folder_beside(folder))

    def usage(self, folder: Path) -> str:
        return command_line("mecab", "-d", self.dicdir, "-u", folder / "user.dic")

    def _rows(self, words: Sequence[Word], guards: Guards) -> Iterator[Sequence[object]]:
        yield from map(self._row, words)
        yield from (guards[text] for text in sorted(guards))

    def _row(self, word: Word) -> list[object]:
        return self._templates[word.landmark].row(word)


class JanomeTarget(MeCabTarget):
    """Janome's system dictionary is IPAdic, with the same ids and costs, so MeCab can plan for it."""

    def usage(self, folder: Path) -> str:
        return f'janome.tokenizer.Tokenizer({str(folder / "user.csv")!r}, udic_enc="utf8")'

    def write(self, words: Sequence[Word], guards: Guards, records: Sequence[NameRecord], folder: Path) -> Parser:
        write_rows(folder / "user.csv", self._rows(words, guards))
        return self.load(words, guards, folder_beside(folder))


def _check_size(folder: Path, rows: int) -> None:
    if dictionary_header(folder / "user.dic").words != rows:
        raise ExportError("MeCab dropped some rows while compiling, so nothing was written. Please report this.")
