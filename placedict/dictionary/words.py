"""The rows of a dictionary, and what each analyser must provide so that they can be planned for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from placedict.japanese.lattice import Parser
from placedict.japanese.mecab import Token
from placedict.japanese.spellings import spellings
from placedict.records import NameRecord, Reason

# A place and a landmark that always win, to measure costs against. They are private-use characters from beyond
# U+E757, where the ones that Shift JIS files use for rare kanji end.
STAND_INS = {False: "\uf7f0", True: "\uf7f1"}
STAND_IN_COST = -20_000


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

    @classmethod
    def bare(cls, surface: str) -> "Word":
        """For a row that is not one of the store's names."""
        return cls(surface, NameRecord(surface))

    @property
    def lemma(self) -> str:
        return self.record.formal_name

    @property
    def is_chosen(self) -> bool:
        """It is here for its own sake, and not merely as one of a gazetteer's thousands."""
        return self.record.reason is not Reason.GAZETTEER or self.lemma != self.record.name


@dataclass(frozen=True)
class Damage:
    """An entry cutting a word in some text."""

    word: Word
    text: str
    cut_word: Token
    shortfall: int
    """How much cheaper the cut word would have to be to survive."""


Guards = Mapping[str, Sequence[object]]
"""Protective rows, by the text that each one keeps whole."""


class Target(ABC):
    """An analyser and its system dictionary."""

    parser: Parser
    has_costs = True
    """Without costs an entry matches wherever its characters occur, and no row can carry a formal name."""

    def spellings(self, name: str) -> list[str]:
        return spellings(name)

    def key(self, surface: str) -> str:
        """Surfaces with one key are one entry to the analyser."""
        return surface

    def refusal(self, word: Word) -> str | None:
        """Why the format cannot hold the word."""
        return None

    def guards(self, damages: Sequence[Damage]) -> Guards:
        return {}

    @abstractmethod
    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        """Write the dictionary's files into an empty folder, and return the analyser with them loaded."""

    @abstractmethod
    def usage(self, folder: Path) -> str:
        """The line that loads the dictionary."""

    def finish(self, records: Sequence[NameRecord], folder: Path) -> None:  # noqa: B027
        """Leave in the folder exactly the files that users get."""


def stand_in_words() -> list[Word]:
    return [Word(text, NameRecord(text), landmark, "ア", STAND_IN_COST) for landmark, text in STAND_INS.items()]
