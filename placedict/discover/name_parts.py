"""What a name is made of, as far as UniDic and the user's known places can tell."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from placedict.japanese.endings import ENDINGS
from placedict.japanese.lattice import parts, whole_word
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.text import HIRAGANA, KATAKANA, closed_up
from placedict.numeric.arrays import Floats, Mask

_NOT_A_NAME = re.compile(
    "[0-9][分時日月年人名円階泊位回]|会社|法人|^[同各某至]|^(?:道|海|まち)の駅$|^(?:近隣|近辺|最寄|周辺|地元)"
)
_KANA = re.compile(f"[{KATAKANA}{HIRAGANA}]+")
_LONGEST_NICKNAME = 6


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

    def has_place_ending(self) -> Mask:
        """Such as 川, 半島 or the アジア of 東南アジア, which the landmark model knows are not landmarks."""
        return np.array([len(tokens) > 1 and _ends_as_a_place(tokens) for tokens in self.tokens], dtype=bool)

    def is_also_a_place(self) -> Mask:
        """UniDic has a place of this spelling too, though it prefers another word: 羽田, 倉敷."""
        analyser, doubtful = (
            unidic(),
            np.isin(self.shapes, (Shape.UNIDIC_PERSON, Shape.COMMON_WORD, Shape.COMMON_PHRASE)),
        )
        firsts = (
            analyser.tokens(f"{name}市")[0] if ask and 1 < len(name) < 4 else None
            for name, ask in zip(self.names, doubtful, strict=True)
        )
        return np.array(
            [
                bool(token and token.is_place and token.surface == name)
                for token, name in zip(firsts, self.names, strict=True)
            ],
            dtype=bool,
        )

    def is_a_description(self) -> Mask:
        """It has grammar, a quantity or a company's form in it: せっかくの北海道, 徒歩10分圏, 加茂タクシー株式会社."""
        return np.array(list(map(_is_a_description, self.names, self.tokens, self.shapes.tolist())), dtype=bool)


def _is_a_description(name: str, tokens: Sequence[Token], shape: int) -> bool:
    if len(name) > _LONGEST_NICKNAME and len(tokens) > 2 and _is_a_past_tense(*tokens[-2:]):
        return True
    return shape != Shape.NEW_WORD and bool(_NOT_A_NAME.search(name) or (len(tokens) > 1 and _is_modifier(tokens[0])))


def _is_a_past_tense(stem: Token, ending: Token) -> bool:
    return len(stem.surface) > 2 and ",連用形-" in stem.features and ending.features.startswith("助動詞")


def _ends_as_a_place(tokens: Sequence[Token]) -> bool:
    first, last = tokens[0], tokens[-1]
    is_a_part_of_one = last.is_place and (first.is_place or set(first.surface) <= set("東西南北中上下新奥お"))
    return last.surface in ENDINGS or (first.is_proper and last.surface[-1] in "前道海島") or is_a_part_of_one


def _is_modifier(token: Token) -> bool:
    return len(token.surface) > 2 and token.features.startswith(("副詞", "動詞", "代名詞", "連体詞", "接続詞"))
