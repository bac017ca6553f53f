"""One part of a corpus as a sequence of words, in which a compound or a mined name is one word."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from placedict.corpus.compounds import compound_starts
from placedict.japanese import mecab
from placedict.japanese.dictionary_files import compile_dictionary, write_rows
from placedict.japanese.mecab import PLACE_CONTEXT_ID
from placedict.numeric.arrays import Ids

# Normalised text has neither of these, and MeCab keeps them as tokens where it would skip a newline or a space.
END_OF_LINE, SPACE = "｜", "\u3000"

_CHARACTERS_PER_PARSE = 1_000


class Segmented(NamedTuple):
    """The sequence itself is saved beside the part, as indexes into `words`."""

    words: list[str]
    counts: Ids
    """Three rows: all uses, uses as a noun, and uses as a place token even inside a longer word."""


def compile_names(costs: dict[str, int], folder: Path) -> Path:
    """A user dictionary, so that MeCab takes a string as a name only where that fits the sentence better."""
    rows = [
        [name.replace(" ", SPACE), PLACE_CONTEXT_ID, PLACE_CONTEXT_ID, cost, "名詞"] for name, cost in costs.items()
    ]
    write_rows(folder / "names.csv", rows)
    compile_dictionary(folder / "names.csv", folder / "names.dic", mecab.UNIDIC_LITE)
    return folder / "names.dic"


def numbered(items: Iterable[str], numbers: dict[str, int]) -> Ids:
    """Each item's number, with new items added to `numbers`."""
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], dtype=np.int64)


def segment(names: Path | None, compounds: bool, part: Path) -> Segmented:
    analyser, classed = _analyser(names), []
    text, start = part.read_bytes().decode().replace(" ", SPACE), 0
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_PER_PARSE) + 1 or len(text)
        # Several lines at once save calls. The bar between spaces cannot run into a word.
        classed += analyser.classed(text[start:end].replace("\n", f"{SPACE}{END_OF_LINE}{SPACE}"))
        start = end
    numbers = {END_OF_LINE: 0, SPACE: 1}
    tokens, classes = _surfaces_and_classes(classed, numbers)
    starts, nominal = compound_starts(list(numbers), classes, tokens)
    surfaces = np.array(list(numbers), dtype=object)[tokens].tolist()
    first = np.flatnonzero(starts) if compounds else np.arange(len(tokens))
    words, ends = tokens[first], np.append(first[1:], len(tokens))
    long = np.flatnonzero(ends - first > 1)
    joined = (
        "".join(surfaces[start:end]) for start, end in zip(first[long].tolist(), ends[long].tolist(), strict=True)
    )
    words[long] = numbered(joined, numbers)
    padding = (words == 1) & ((np.roll(words, 1) == 0) | (np.roll(words, -1) == 0))
    words, nominal = words[~padding], nominal[first][~padding]
    np.save(part.with_suffix(".npy"), words.astype(np.int32))
    uses = (words, words[nominal], tokens[classes == PLACE_CONTEXT_ID])
    counts = np.stack([np.bincount(some, minlength=len(numbers)) for some in uses])
    return Segmented([word.replace(SPACE, " ") for word in numbers], counts)


def _surfaces_and_classes(classed: list[str], numbers: dict[str, int]) -> tuple[Ids, Ids]:
    """Each distinct token is taken apart only once."""
    distinct = dict(zip(dict.fromkeys(classed), count()))
    kinds = np.fromiter(map(distinct.__getitem__, classed), np.int64, len(classed))
    surfaces, _, classes = zip(*(token.rpartition(",") for token in distinct), strict=True)
    return numbered(surfaces, numbers)[kinds], np.array(classes, dtype=np.int64)[kinds]


@lru_cache(maxsize=1)
def _analyser(names: Path | None) -> mecab.Analyser:
    return mecab.Analyser(user_dictionary=names)
