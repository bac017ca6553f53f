"""The rows of a dictionary, and what each analyser must provide so that they can be planned for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from placedict.dictionary.changes import Harm, Splits
from placedict.japanese.lattice import Parser, whole_word
from placedict.japanese.mecab import Token
from placedict.japanese.spellings import spellings
from placedict.records import NameRecord, Reason

STAND_IN_COST = -20_000
# Private-use characters from beyond U+E757, where the ones that Shift JIS files use for rare kanji end.
_STAND_INS = "\uf7f0\uf7f1"
_PRIVATE_DIGITS = {ord(str(digit)): 0xF7E0 + digit for digit in range(10)}


class WordClass(NamedTuple):
    """All that decides how a row joins its neighbours."""

    landmark: bool = False
    ending: int | None = None

    @property
    def stand_in(self) -> str:
        """A word of this class that always wins, to measure costs against."""
        return _STAND_INS[self.landmark] + str(self.ending or "").translate(_PRIVATE_DIGITS)


@dataclass(slots=True)
class Word:
    """One spelling of a name."""

    surface: str
    record: NameRecord
    landmark: bool = False
    reading: str | None = None
    cost: int = 0
    parts: Sequence[Token] = ()
    """How the analyser splits it without us."""
    ending: int | None = None
    """The right context id of its unit, if it keeps that: what follows 西東京市 then parses as after 市."""
    slack: int = 0
    """How much dearer it could be and still win where it stands as a noun."""

    @classmethod
    def bare(cls, surface: str) -> "Word":
        """For a row that is not one of the store's names."""
        return cls(surface, NameRecord(surface))

    @property
    def word_class(self) -> WordClass:
        return WordClass(self.landmark, self.ending)

    @property
    def lemma(self) -> str:
        return self.record.formal_name

    @property
    def is_known(self) -> bool:
        """The analyser has it as a name, and a row would add no formal name or reading."""
        whole = whole_word(self.parts, self.surface)
        is_a_name = whole is not None and whole.is_name_of_a_thing
        return is_a_name and self.lemma == self.record.name and not self.record.reading_is_decided

    @property
    def is_chosen(self) -> bool:
        """It is here for its own sake, and not merely as one of a gazetteer's thousands."""
        return self.record.reason is not Reason.GAZETTEER or self.lemma != self.record.name


@dataclass(frozen=True)
class Damage:
    """An entry harming a word in some text."""

    word: Word
    text: str
    harm: Harm
    harmed: Token
    shortfall: int
    """How much cheaper the harmed word would have to be to survive."""


Guards = Mapping[str, Sequence[object]]
"""Protective rows, by the text that each one keeps whole."""


class Target(ABC):
    """An analyser and its system dictionary."""

    parser: Parser
    has_costs = True
    """Without costs an entry matches wherever its characters occur, and no row can carry a formal name."""
    builds_quickly = True
    """Otherwise what another trial would show is estimated, on the safe side."""

    def spellings(self, name: str) -> list[str]:
        return spellings(name)

    def key(self, surface: str) -> str:
        """Surfaces with one key are one entry to the analyser."""
        return surface

    @property
    def compounds(self) -> Sequence[str]:
        """The analyser's own nouns, if it has longer ones than UniDic."""
        return ()

    def refusal(self, word: Word) -> str | None:
        """Why the format cannot hold the word."""
        return None

    def shaped(self, words: list[Word]) -> list[Word]:
        """The words that get rows, each with what this analyser needs to know of it."""
        return words

    def splits(self, words: Iterable[Word], guards: Guards) -> Splits | None:
        """For a search engine, the terms of each row."""
        return None

    def ending_before(self, damage: Damage) -> int | None:
        """The right context id that the harmed word followed, if it comes straight after the entry."""
        return None

    def is_always_guarded(self, damage: Damage) -> bool:
        """Whether the harmed word gets a protective row, however little the entry matters."""
        return False

    def guards(self, damages: Sequence[Damage], bare: Parser) -> Guards:
        """`bare` has the stand-ins, to measure costs against."""
        return {}

    @abstractmethod
    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        """The analyser with these rows, for a trial. It may keep files in the folder, which is empty."""

    @abstractmethod
    def write(self, words: Sequence[Word], guards: Guards, records: Sequence[NameRecord], folder: Path) -> Parser:
        """Write exactly the files that users get into an empty folder, and return the analyser with them loaded."""

    @abstractmethod
    def usage(self, folder: Path) -> str:
        """What users paste to load the dictionary."""


def stand_in_words(classes: Iterable[WordClass]) -> list[Word]:
    return [
        Word(one.stand_in, NameRecord(one.stand_in), one.landmark, "ア", STAND_IN_COST, ending=one.ending)
        for one in sorted(classes, key=lambda one: one.stand_in)
    ]
