"""The model that tags each character as part of a place's name, or not."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from placedict.model.card import CARD_KEY, VOCABULARY_KEY
from placedict.model.features import Features, neighbours_of
from placedict.model.session import open_session
from placedict.model.vocabulary import Vocabulary
from placedict.numeric.arrays import Matrix

SHIPPED_PATH = Path(__file__).with_name("recogniser.onnx")
# Few enough that a layer's values stay in the processor's cache.
_CHARACTERS_AT_ONCE = 1_000


class Recogniser:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path)
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.threshold: float = json.loads(metadata[CARD_KEY])["threshold"]
        self.vocabulary = Vocabulary.from_text(metadata[VOCABULARY_KEY])

    def tags(self, features: Features, lengths: Sequence[int]) -> Matrix:
        """The probability of each tag at each character of several texts, whose lengths include their newlines."""
        sizes = np.array(lengths)
        starts = np.append(0, sizes.cumsum())
        firsts = [*np.unique(starts[:-1] // _CHARACTERS_AT_ONCE, return_index=True)[1].tolist(), len(sizes)]
        inputs = (
            {"features": features[starts[first] : starts[stop]], "neighbours": neighbours_of(sizes[first:stop])}
            for first, stop in pairwise(firsts)
        )
        return np.vstack([self._session.run(None, one)[0] for one in inputs])


@cache
def shipped_recogniser() -> Recogniser:
    return Recogniser(SHIPPED_PATH)
