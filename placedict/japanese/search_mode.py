"""Kuromoji's search mode, modelled in MeCab. Both use IPAdic; Kuromoji adds a penalty that splits long words."""

import re
from collections.abc import Container
from functools import lru_cache

from placedict.japanese import mecab
from placedict.japanese.mecab import Token
from placedict.japanese.text import KANJI

_ALL_KANJI = re.compile(f"[{KANJI}]+")
# From Lucene's JapaneseTokenizer: the length that is free, and the penalty for each further character.
_KANJI_WORD, _OTHER_WORD = (2, 3_000), (7, 700)
_LONGEST_SPLIT = 30


class SearchMode:
    def __init__(self, analyser: mecab.Analyser, entries: Container[str] = ()) -> None:
        self._analyser, self._entries = analyser, entries
        self.surfaces, self.path_cost = analyser.surfaces, analyser.path_cost

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        """User entries stay whole: their rows say how they are split."""
        found = []
        for token in self._analyser.tokens(text, offset):
            if token.unknown and _ALL_KANJI.fullmatch(token.surface):
                # MeCab guesses at pairs of kanji, and Kuromoji only at single ones.
                found += [token._replace(start=at, surface=one) for at, one in enumerate(token.surface, token.start)]
            elif len(token.surface) > 2 and token.surface not in self._entries and (parts := _split(token.surface)):
                found += [part._replace(start=token.start + part.start) for part in parts]
            else:
                found.append(token)
        return found


def split_anyway(word: str) -> list[str]:
    """How a long word is split when its neighbours tip the balance: 甲南大学 is whole only on its own."""
    return [part.surface for part in _split(word, 2 * _KANJI_WORD[1])] or [word]


def _penalty(word: str) -> int:
    free, each = _KANJI_WORD if _ALL_KANJI.fullmatch(word) else _OTHER_WORD
    return max(0, len(word) - free) * each


@lru_cache(maxsize=100_000)
def _split(word: str, bias: int = 0) -> tuple[Token, ...]:
    """Nothing if it stays whole. A space makes MeCab put a boundary there, and costs nothing."""
    if not _penalty(word) or len(word) > _LONGEST_SPLIT:
        return ()
    analyser = mecab.system_analyser(mecab.ipadic_folder())

    def cost(text: str) -> int:
        return analyser.path_cost(text) + sum(map(_penalty, analyser.surfaces(text)))

    best, lowest = word, cost(word) + bias
    while any(map(_penalty, analyser.surfaces(best))):
        trials = (f"{best[:at]} {best[at:]}" for at in range(1, len(best)) if " " not in best[at - 1 : at + 1])
        price, text = min(((cost(text), text) for text in trials), default=(lowest, best))
        if price >= lowest:
            break
        best, lowest = text, price
    parts = [token._replace(start=token.start - best.count(" ", 0, token.start)) for token in analyser.tokens(best)]
    return tuple(parts) if len(parts) > 1 else ()
