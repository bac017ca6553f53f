"""Joining MeCab's tokens into the noun compounds that names are."""

import re
from enum import IntFlag
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from placedict.japanese.mecab import UNKNOWN_WORD, context_classes, unidic
from placedict.japanese.text import KATAKANA
from placedict.numeric.arrays import Ids, Mask

_ALWAYS_NOUN = re.compile(f"[{KATAKANA}A-Za-z0-9]+(?<!^ー)")
# Words that follow a name without being part of it.
_AFTER_NAMES = frozenset(
    """周辺 付近 近く 近辺 近郊 方面 界隈 辺り あたり 辺 一帯 エリア 地方 地域 地区 出身 行き 寄り 育ち 生まれ 住み
    沿い 沿線 市内 県内 町内 構内 限定 名物 土産 自体 さん 様 さま くん ちゃん 氏 たち 達 ら 等 内 間 発 着 産 製 以外
    全体 巡り めぐり""".split()
)


class Role(IntFlag):
    """What a token can be in a compound."""

    NOUN = 1
    ADVERBIAL = 2
    VERBAL = 4


@cache
def class_roles() -> NDArray[np.uint8]:
    """The role of each of UniDic's context ids."""
    roles = np.zeros(len(context_classes()), dtype=np.uint8)
    for number, columns in enumerate(context_classes()):
        if columns.startswith(("名詞,", "記号,文字")) and "助動詞語幹" not in columns:
            roles[number] = Role.NOUN | Role.ADVERBIAL * ("副詞可能" in columns) | Role.VERBAL * ("サ変" in columns)
        elif columns.startswith(("接頭辞", "接尾辞,名詞的")):
            roles[number] = Role.NOUN
    return roles


def is_noun_by_spelling(surface: str, context_id: int) -> bool:
    """MeCab's guess at the pieces of a new katakana word means nothing, and an unknown word may be punctuation."""
    return bool(_ALWAYS_NOUN.fullmatch(surface)) or (context_id == UNKNOWN_WORD and surface.isalnum())


def noun_compounds(text: str) -> list[list[str]]:
    """The runs of nouns in a short text, each as its tokens."""
    fields, roles = unidic().fields(text), class_roles()
    tokens = zip(fields[::3], map(int, fields[1::3]), strict=True)
    runs = groupby(tokens, lambda token: bool(roles[token[1]]) or is_noun_by_spelling(*token))
    return [[surface for surface, _ in run] for is_noun, run in runs if is_noun]


def compound_starts(surfaces: list[str], context_ids: Ids, words: Ids) -> tuple[Mask, Mask]:
    """For each token of a long text, whether it starts a word and whether it is nominal.

    `surfaces` holds each distinct surface once, and `words` indexes it for each token.
    """
    spelt = np.array([bool(_ALWAYS_NOUN.fullmatch(surface)) for surface in surfaces])[words]
    letters = np.array([surface.isalnum() for surface in surfaces])[words]
    long = np.array([len(surface) > 1 for surface in surfaces])[words]
    follower = np.array([surface in _AFTER_NAMES for surface in surfaces])[words]
    roles = class_roles()[context_ids]
    noun = (roles > 0) | spelt | ((context_ids == UNKNOWN_WORD) & letters)
    # 昨日ららぽ: a word of time stands alone.
    alone = (roles & Role.ADVERBIAL > 0) & long & ~spelt
    joinable = noun & ~alone
    # 金沢観光 and 金沢周辺 are evidence about 金沢, not names.
    last = ~np.roll(joinable, -1)
    trailing = last & (follower | ((roles & Role.VERBAL > 0) & long & ~spelt))
    return ~(joinable & np.roll(joinable, 1)) | trailing, noun
