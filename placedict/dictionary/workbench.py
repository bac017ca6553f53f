"""Dictionaries for trials. Only an entry that occurs in a text can fire there, so the others are not compiled."""

import tempfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary.words import Guards, Target, Word, WordClass, stand_in_words
from placedict.japanese.lattice import Parser


class Workbench:
    def __init__(self, words: Sequence[Word], target: Target, scratch: Path) -> None:
        self.words, self.target, self._scratch = words, target, scratch
        self.automaton = AhoCorasick([target.key(word.surface) for word in words])
        """Finds the words, by their positions in `words`."""
        self.classes = {word.word_class for word in words} | {WordClass(), WordClass(landmark=True)}

    @cached_property
    def bare(self) -> Parser:
        """With only the stand-ins."""
        return self.load([])

    def found_in(self, text: str) -> set[int]:
        return {position for position, _, _ in self.automaton.find_matches_as_indexes(self.target.key(text), True)}

    def words_in(self, texts: Iterable[str]) -> list[Word]:
        return [self.words[position] for position in sorted(self.found_in("。".join(texts)))]

    def load(self, words: Iterable[Word], guards: Guards | None = None) -> Parser:
        """With the stand-ins too, which also spares MeCab's compiler an empty file."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        return self.target.load([*words, *stand_in_words(self.classes)], guards or {}, folder)


def folder_beside(folder: Path) -> Path:
    """In the same scratch folder, for files that users do not get."""
    return Path(tempfile.mkdtemp(dir=folder.parent))
