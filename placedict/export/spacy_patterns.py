"""Patterns for spaCy's EntityRuler, which matches tokens and not characters."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

from placedict.dictionary.ordinary import MUNICIPALITY_KINDS
from placedict.dictionary.targets.sudachi import SudachiTarget
from placedict.export.select import Selection
from placedict.japanese.mecab import unidic
from placedict.japanese.spellings import spellings
from placedict.records import Profile

Tokenise = Callable[[str], list[str]]

_ADMINISTRATIVE = (*MUNICIPALITY_KINDS, "town")
_FRAMES = (("", "に行く"), ("今日は", "で遊んだ"), ("、", "の近く"))


def patterns(selection: Selection) -> Iterator[dict[str, str]]:
    """A sentence may split a name otherwise than spaCy splits it alone. A pattern with spaces is split at them."""
    tokenisers, barred = _tokenisers(), selection.barred
    for record in selection.records:
        label = "FAC" if Profile.LANDMARKS in record.profiles else "GPE" if record.kind in _ADMINISTRATIVE else "LOC"
        for spelling in (one for one in spellings(record.name) if one not in barred):
            splits = (split for tokenise in tokenisers for split in _other_splits(spelling, tokenise))
            for pattern in dict.fromkeys([spelling, *splits]):
                yield {"label": label, "pattern": pattern, "id": record.formal_name}


def _tokenisers() -> list[Tokenise]:
    """spaCy's own pipelines use Sudachi's mode A, and GiNZA mode C. Without Sudachi, UniDic is the nearest."""
    if not (find_spec("sudachipy") and find_spec("sudachidict_core")):
        return [unidic().surfaces]
    sudachi = SudachiTarget(None).parser
    return [partial(sudachi.surfaces, mode=mode) for mode in "AC"]


def _other_splits(name: str, tokenise: Tokenise) -> Iterator[str]:
    alone = " ".join(tokenise(name))
    for left, right in _FRAMES:
        start, inside = -len(left), []
        for surface in tokenise(left + name + right):
            inside += [surface] * (0 <= start < len(name))
            start += len(surface)
        if "".join(inside) == name and (split := " ".join(inside)) != alone:
            yield split
