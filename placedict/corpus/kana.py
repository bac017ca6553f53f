"""Mining names written in hiragana (ららぽ, さいアリ), which MeCab cuts to pieces, from the raw text."""

import re
from collections.abc import Iterator

import numpy as np

from placedict.corpus.tally import Tally
from placedict.japanese.mecab import unidic
from placedict.japanese.text import KATAKANA
from placedict.numeric.arrays import Mask
from placedict.runtime.parallel import parallel_map

SHORTEST, LONGEST = 3, 6
COST = 9_000
"""Of a mined string as a dictionary entry: high enough that it loses wherever the text has a natural parse."""

_FIRST_KANA = 0x3040
_BEFORE_NOUNS = "はにでのがともをやらてた"
_AFTER_NOUNS = "はにでのがともをやへかまだっ"
_NEVER_FIRST = "ぁぃぅぇぉっゃゅょんをーァィゥェォッャュョン"
_PARTICLES = {*"はにでのがともをやへ", "から", "まで", "とか", "って", "です", "には", "では", "にも", "でも"}
_STARTS_LIKE_GRAMMAR = (*_AFTER_NOUNS, "な", "ね")
_KATAKANA_WITH_PARTICLE = re.compile(
    f"(?:{'|'.join(_PARTICLES)}|[おご])?[{KATAKANA}]+(?:[{''.join(_STARTS_LIKE_GRAMMAR)}].*)?"
)
_FUNCTION_WORDS = ("助詞", "助動詞", "代名詞", "連体詞", "接続詞")
_NATURAL_COST_PER_CHARACTER, _STRAINED_COST_PER_CHARACTER = 2_000, 3_000
# A longer string accounts for a shorter one when it has this share of the shorter's uses.
_ACCOUNTED_FOR = 0.8
_FEW_USES = 6
_STRINGS_AT_ONCE = 5_000


def _among(characters: str) -> Mask:
    table = np.zeros(256, dtype=bool)
    table[[ord(character) - _FIRST_KANA for character in characters]] = True
    return table


def tally_framed(text: str) -> Tally:
    """Count the kana strings that stand where a noun could: after a particle or a pause, and before one.

    A string's key has a byte for each character.
    """
    points = np.frombuffer(f"\n{text}{' ' * LONGEST}".encode("utf-32-le"), dtype=np.uint32)
    hiragana = (points >= ord("ぁ")) & (points <= ord("ゖ"))
    kana = (hiragana | ((points >= ord("ァ")) & (points <= ord("ヺ"))) | (points == ord("ー"))) & (points != ord("を"))
    codes = np.where(kana | hiragana, points - _FIRST_KANA, 0).astype(np.uint8)
    pause = (codes == 0) & ((points < 0x3400) | (points > 0x9FFF)) & (points != ord("々"))
    may_end_before = pause | _among(_AFTER_NOUNS)[codes]
    starts = np.flatnonzero(np.roll(pause | _among(_BEFORE_NOUNS)[codes], 1) & kana & ~_among(_NEVER_FIRST)[codes])
    keys, has_hiragana, found = np.zeros(len(starts), dtype=np.int64), np.zeros(len(starts), dtype=bool), []
    for length in range(1, LONGEST + 1):
        going = kana[starts + length - 1]
        starts, last = starts[going], starts[going] + length - 1
        keys, has_hiragana = keys[going] << 8 | codes[last], has_hiragana[going] | hiragana[last]
        if length >= SHORTEST:
            found.append(keys[has_hiragana & may_end_before[last + 1]])
    return np.unique(np.concatenate(found), return_counts=True)


def likely_words(tally: Tally, min_count: int) -> dict[str, int]:
    """The strings that are neither a piece of a longer one, nor a shorter one with a particle, nor plain grammar."""
    keys, counts = (array[tally[1] >= min_count].tolist() for array in tally)
    strings = ("".join(chr(_FIRST_KANA + code) for code in key.to_bytes(8) if code) for key in keys)
    count_of = dict(zip(strings, counts, strict=True))
    pieces = {
        piece
        for string, count in count_of.items()
        for piece in _framed_inside(string, count)
        if _ACCOUNTED_FOR * count_of.get(piece, 0) <= count
    }
    whole = sorted(count_of.keys() - pieces)
    batches = (whole[start : start + _STRINGS_AT_ONCE] for start in range(0, len(whole), _STRINGS_AT_ONCE))
    words = set().union(*parallel_map(_without_grammar, batches))
    return {string: count_of[string] for string in sorted(words - _with_particle(words))}


def _framed_inside(string: str, count: int) -> Iterator[str]:
    """The shorter strings that every use of this one was also counted as."""
    # A rare name can have の before it every time, and is still the name.
    by_chance = string[0] == "の" and count < _FEW_USES
    starts = [0, *(at + 1 for at, kana in enumerate(string) if kana in _BEFORE_NOUNS and not (by_chance and at == 0))]
    ends = [len(string), *(at for at, kana in enumerate(string) if kana in _AFTER_NOUNS)]
    return (string[start:end] for start in starts for end in ends if SHORTEST <= end - start < len(string))


def _with_particle(words: set[str]) -> set[str]:
    """Those that are another of the words with a particle before it, or what starts like one after it."""
    return {
        word
        for word in words
        for cut in range(1, len(word))
        if (word[:cut] in words and word[cut] in _STARTS_LIKE_GRAMMAR)
        or (word[:cut] in _PARTICLES and word[cut:] in words)
    }


def _without_grammar(strings: list[str]) -> set[str]:
    return {string for string in strings if not _is_grammar(string)}


def _is_grammar(string: str) -> bool:
    """MeCab knows it as one word, finds it a natural phrase, or sees function words in it."""
    analyser = unidic()
    cost = min(analyser.path_cost(f"{string}。"), analyser.path_cost(f"{string}のは")) - analyser.path_cost("。")
    if cost < _NATURAL_COST_PER_CHARACTER * len(string) or _KATAKANA_WITH_PARTICLE.fullmatch(string):
        return True
    tokens = analyser.tokens(string)
    known_word = len(tokens) == 1 and not tokens[0].unknown
    function_words = sum(
        len(token.surface) for token in tokens if len(token.surface) > 1 and token.features.startswith(_FUNCTION_WORDS)
    )
    return known_word or (function_words > 0 and cost < _STRAINED_COST_PER_CHARACTER * len(string))
