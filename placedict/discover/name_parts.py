"""What a name is made of, as far as UniDic and the user's known places can tell."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from placedict.japanese.lattice import parts, whole_word
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.text import HIRAGANA, KATAKANA, closed_up
from placedict.numeric.arrays import Floats

_KANA = re.compile(f"[{KATAKANA}{HIRAGANA}]+")


class Shape(IntEnum):
    """Each name has exactly one."""

    UNIDIC_PLACE = 0
    UNIDIC_PERSON = 1
    UNIDIC_PROPER = 2
    """A company, a product or a venue."""
    COMMON_WORD = 3
    NEW_WORD = 4
    """Kana that UniDic has no good account of."""
    WITH_PLACE = 5
    WITH_PROPER = 6
    COMMON_PHRASE = 7
    LATIN = 8
    FRAGMENT = 9
    """A number and its counter, or what is left of a longer expression: 3階, 丁目駅."""


def shape_of(name: str, tokens: Sequence[Token]) -> Shape:
    if word := whole_word(tokens, name):
        if word.is_proper:
            return (
                Shape.UNIDIC_PLACE if word.is_place else Shape.UNIDIC_PERSON if word.is_person else Shape.UNIDIC_PROPER
            )
        # A Sino-Japanese word is written in kanji. In kana, it is more likely a clipping that sounds like one.
        is_a_coincidence = len(name) > 2 and ",漢," in word.features and _KANA.fullmatch(name)
        return Shape.NEW_WORD if is_a_coincidence else Shape.COMMON_WORD
    if len(name) == 1 or name[0].isdigit() or not name[0].isalpha():
        return Shape.FRAGMENT
    if name.isascii():
        return Shape.LATIN
    if _KANA.fullmatch(name) and (
        len(name) <= 5 or not all(len(token.surface) > 2 and not token.unknown for token in tokens)
    ):
        return (
            Shape.WITH_PLACE if any(token.is_place and len(token.surface) > 2 for token in tokens) else Shape.NEW_WORD
        )
    first = tokens[0]
    if (
        len(first.surface) > 1
        and first.features.startswith(("接尾辞", "名詞,普通名詞,助数詞"))
        and not any(t.is_proper for t in tokens)
    ):
        return Shape.FRAGMENT
    if any(token.is_place for token in tokens):
        return Shape.WITH_PLACE
    if any(token.is_proper or token.unknown for token in tokens):
        return Shape.WITH_PROPER
    return Shape.COMMON_PHRASE


class NameParts:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        analyser = unidic()
        # Most tokens recur in many names, and their features are long.
        shared: dict[Token, Token] = {}
        self.tokens = [[shared.setdefault(one, one) for one in parts(analyser, closed_up(name))] for name in names]
        self.shapes = np.array(
            [shape_of(name, tokens) for name, tokens in zip(names, self.tokens, strict=True)], dtype=np.int64
        )

    def ending_evidence(self, placeness: Floats) -> Floats:
        """How place-like the other compounds with the same last word are, as log-odds: 温泉 against 料理."""
        endings: dict[str, int] = {}
        compound = np.array([len(tokens) > 1 for tokens in self.tokens]) & ~np.isin(
            self.shapes, (Shape.NEW_WORD, Shape.LATIN)
        )
        groups = np.array(
            [endings.setdefault(tokens[-1].surface if tokens else "", len(endings)) for tokens in self.tokens]
        )
        weights = compound.astype(float)
        places, others = (
            np.bincount(groups, weights * share)[groups] - weights * share for share in (placeness, 1 - placeness)
        )
        return np.where(compound, np.log((places + 0.5) / (others + 1.0)), 0.0)

    def genericness(self) -> Floats:
        """A phrase of common words that ends other names is a kind of place, not a place: 水族館 in 越前松島水族館."""
        tails = Counter(
            name[token.start :] for name, tokens in zip(self.names, self.tokens, strict=True) for token in tokens[1:-1]
        )
        return np.where(self.shapes == Shape.COMMON_PHRASE, np.log1p([tails[name] for name in self.names]), 0.0)
