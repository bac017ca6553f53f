"""Sudachi's user dictionary, in the 18-column form that both generations of Sudachi build."""

import json
import sys
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Any

from placedict.dictionary.words import Guards, Target, Word
from placedict.errors import ExportError
from placedict.japanese.dictionary_files import write_rows
from placedict.japanese.lattice import Parser
from placedict.japanese.mecab import PLACE_CONTEXT_ID, PROPER_NOUN_CONTEXT_ID, Token
from placedict.japanese.spellings import written_forms
from placedict.japanese.text import lookup_form
from placedict.records import NameRecord

# Sudachi uses UniDic 2.1.2's context ids.
_CLASSES = {
    False: (PLACE_CONTEXT_ID, ("名詞", "固有名詞", "地名", "一般", "*", "*")),
    True: (PROPER_NOUN_CONTEXT_ID, ("名詞", "固有名詞", "一般", "*", "*", "*")),
}
# Even in quotes, Sudachi takes a backslash for an escape, and a form with commas for a reference to another word.
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "\\,"}


class _Sudachi:
    def __init__(self, system: Path, user: Path | None = None) -> None:
        import sudachipy

        dictionary = sudachipy.Dictionary(config=sudachipy.Config(system=str(system), user=[str(user)] if user else []))
        # Renamed in SudachiPy 0.7.
        self.tokenizer: Any = (dictionary.tokenizer if hasattr(dictionary, "tokenizer") else dictionary.create)()

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        return [
            Token(
                word.begin() + offset,
                word.surface(),
                sys.intern(",".join([*word.part_of_speech(), word.normalized_form()])),
                word.is_oov(),
            )
            for word in self.tokenizer.tokenize(text)
            if word.surface().strip()
        ]

    def path_cost(self, text: str) -> int:
        # Sudachi leaves out the cost of the first word, so that word must not be ours.
        return int(self.tokenizer.tokenize(f"。{text}。").get_internal_cost())


class SudachiTarget(Target):
    parser: _Sudachi

    def __init__(self, system: Path | None) -> None:
        try:
            self._system = system or Path(str(resources.files("sudachidict_core") / "resources" / "system.dic"))
            self._system = self._system / "system.dic" if self._system.is_dir() else self._system
            self.parser = _Sudachi(self._system.absolute())
        except ImportError:
            remedy = 'In the placedict folder, run: pip install ".[sudachi]"'
            raise ExportError(f"Entries are checked in Sudachi itself. {remedy}") from None
        except Exception as error:  # SudachiError can only be named once Sudachi is installed.
            raise ExportError(f"Sudachi cannot load {system} ({error}). Give its system.dic as --dicdir.") from None

    def spellings(self, name: str) -> list[str]:
        """Sudachi itself folds width and case."""
        return written_forms(name)

    def key(self, surface: str) -> str:
        return lookup_form(surface)

    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        from sudachipy import errors, sudachipy

        write_rows(folder / "user.csv", map(self._row, words))
        try:
            sudachipy.build_user_dic(system=self._system, lex=[folder / "user.csv"], output=folder / "user.dic")
            return _Sudachi(self._system.absolute(), folder / "user.dic")
        except errors.SudachiError as error:
            raise ExportError(f"Sudachi could not build the dictionary ({error}). Nothing was written.") from None

    def finish(self, records: Sequence[NameRecord], folder: Path) -> None:
        """The time of building is blanked, so that the same store gives the same bytes. It follows the version."""
        with (folder / "user.dic").open("rb+") as file:
            file.seek(24 if file.read(16) == b"SudachiBinaryDic" else 8)
            file.write(bytes(8))

    def usage(self, folder: Path) -> str:
        return f"in sudachi.json, {json.dumps({'userDict': [str(folder / 'user.dic')]}, ensure_ascii=False)[1:-1]}"

    def _row(self, word: Word) -> list[object]:
        context_id, part_of_speech = _CLASSES[word.landmark]
        short, middle = (self._split(word, mode) for mode in "AB")
        texts = (lookup_form(word.surface), word.surface, word.reading or "", word.lemma)
        lookup, surface, reading, lemma = (text.translate(_ESCAPES) for text in texts)
        return [
            *(lookup, context_id, context_id, word.cost, surface, *part_of_speech),
            *(reading, lemma, "*", "*" if short == "*" else "C", short, middle, "*"),
        ]

    def _split(self, word: Word, mode: str) -> str:
        """The parts of a compound, for Sudachi's shorter modes. A name that merely falls apart stays whole."""
        pieces = [token.surface for token in word.parts]
        if "".join(pieces) != word.surface or len(pieces) < 2 or not any(len(piece) > 1 for piece in pieces):
            return "*"
        if any(len(piece) == 1 for piece in pieces[1:-1]) or not word.surface.isalnum():
            return "*"
        parts = list(self.parser.tokenizer.tokenize(word.surface, mode))
        nominal = all(part.part_of_speech()[0] in ("名詞", "接頭辞", "接尾辞") for part in parts)
        if len(parts) < 2 or not nominal or not all(map(self._is_listed_as_written, parts)):
            return "*"
        return "/".join(",".join([part.surface(), *part.part_of_speech(), part.reading_form()]) for part in parts)

    @staticmethod
    def _is_listed_as_written(part: Any) -> bool:
        """The builder finds a part by its display form, and fails on one that a plugin made up."""
        made_up = part.is_oov() or part.part_of_speech()[1] == "数詞" or part.dictionary_id() != 0
        return not made_up and part.dictionary_form() == part.surface()
