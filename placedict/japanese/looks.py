"""What a short value looks like on its own: a place, a person, an address, a sentence, a number."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from placedict.japanese.endings import ENDINGS, WEAK_ENDINGS
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.prefectures import PREFECTURES
from placedict.japanese.text import HIRAGANA, JAPANESE_CHARACTER, KANJI, as_reading


class Look(Enum):
    NUMBER = auto()
    TIME = auto()
    CODE = auto()
    """An id, a URL, a phone number."""
    LATIN = auto()
    KANA = auto()
    PREFECTURE = auto()
    MUNICIPALITY = auto()
    """Or a town, which ends alike."""
    ADDRESS = auto()
    SENTENCE = auto()
    PERSON = auto()
    SURNAME = auto()
    """Or a given name. Many are also places: 大塚, 上野."""
    PLACE = auto()
    COMMON_WORD = auto()
    WORDS = auto()


_CLOCK = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?"
TIME = re.compile(
    rf"(?:19|20)\d\d[-/.年]\d\d?[-/.月]\d\d?日?(?:[ T]?{_CLOCK}(?: ?(?:Z|JST|UTC|[-+]\d\d:?\d\d))?)?"
    rf"|{_CLOCK}|1\d{{9}}(?:\d{{3}}|\.\d+)?|20\d\d[01]\d[0-3]\d(?:\d{{6}})?"
)
_NUMBER = re.compile(r"[-+−]?[\d,]*\.?\d+(?:[eE][-+]?\d+)?%?")
_PREFECTURE = "|".join(PREFECTURES)
_MUNICIPALITY = re.compile(rf"(?:{_PREFECTURE})? ?(?:\S{{1,5}}[郡市] ?)?[^\s\d]{{1,7}}(?:[市町村]|(?<![地学街])区)")
_ADDRESS = re.compile(
    rf"〒|(?:{_PREFECTURE})(?!立)\S{{1,8}}[市区町村](?![立営])."
    r"|[^\d\s]{1,12}[市区町村郡].*\d(?:[-−‐ー―の]\d|番|号$|$)|.+[\d一二三四五六七八九十](?:丁目\d|番地)|\D{2,}\d+[-−‐ー]\d"
)
_LATIN_SENTENCE = re.compile(r"(?:\b[a-z']+,? ){4}")
_FULL_STOP = re.compile(f"。|[{HIRAGANA}][!?、]")
_HAS_KANJI = re.compile(f"[{KANJI}]")
# Those that only a list's names end in. Running text has more use for them as common words.
_ENDINGS = (*(ENDINGS - WEAK_ENDINGS), *"学校 大学 店 署 局 医院 クリニック 団地 前".split())
_ALL_ENDINGS = (*_ENDINGS, *WEAK_ENDINGS)
_SITE_ENDINGS = tuple(ending for ending in _ENDINGS if len(ending) > 1 and ending != "丁目")
_PREDICATES = ("動詞", "助動詞", "形容詞", "助詞,終助詞")
_LONGEST_JUDGED = 120


@lru_cache(maxsize=4096)
def look_of(value: str) -> Look:
    """For a normalised value."""
    value = value[:_LONGEST_JUDGED]
    if TIME.fullmatch(value):
        return Look.TIME
    if _NUMBER.fullmatch(value):
        return Look.NUMBER
    if not JAPANESE_CHARACTER.search(value):
        if _LATIN_SENTENCE.search(value):
            return Look.SENTENCE
        return Look.LATIN if re.fullmatch(r"[^\W\d_][^\d_/@:=]*", value) else Look.CODE
    if _FULL_STOP.search(value[:-1]) or (value.endswith(("。", "!", "?")) and re.search(f"[{HIRAGANA}]", value)):
        return Look.SENTENCE
    if value in PREFECTURES:
        return Look.PREFECTURE
    if _MUNICIPALITY.fullmatch(value) and not _is_person(unidic().tokens(value), value):
        return Look.MUNICIPALITY
    return _by_its_words(value, unidic().tokens(value))


def _by_its_words(value: str, tokens: Sequence[Token]) -> Look:
    if _is_person(tokens, value):
        return Look.PERSON
    if _is_sentence(tokens, value):
        return Look.SENTENCE
    if _ADDRESS.match(value) and not value.endswith(_SITE_ENDINGS):
        return Look.ADDRESS
    if len(tokens) == 1 and not tokens[0].is_proper and not tokens[0].unknown and _HAS_KANJI.search(value):
        return Look.COMMON_WORD
    bare = value.partition("(")[0].strip() or value
    named = any(token.is_proper or token.unknown for token in tokens)
    if len(tokens) == 1 and tokens[0].is_person:
        return Look.SURNAME
    # 歌舞伎座 ends in the word 座, and 防災講座 does not.
    has_ending = bare.endswith(_ALL_ENDINGS if named else _ENDINGS) or tokens[-1].surface in WEAK_ENDINGS
    if has_ending or any(token.is_place for token in tokens):
        return Look.PLACE
    if tokens[0].is_person and len(value) <= 5:
        return Look.SURNAME
    return Look.KANA if as_reading(value) else Look.WORDS


def _is_person(tokens: Sequence[Token], value: str) -> bool:
    """A full name, or any name with an honorific."""
    if not 2 <= len(tokens) <= 4 or len(value) > 14:
        return False
    first, last = tokens[0], tokens[-1]
    if last.surface in ("さん", "様", "氏", "くん", "ちゃん", "殿"):
        return first.is_person and bool(_HAS_KANJI.search(value))
    is_given_name = last.features.startswith("名詞,固有名詞,人名,名")
    if value.count(" ") == 1 and max(map(len, value.split())) <= 4 and not value.endswith(_ALL_ENDINGS):
        return is_given_name or (first.is_person and not last.is_common_noun)
    return is_given_name and (first.is_proper or first.unknown)


def _is_sentence(tokens: Sequence[Token], value: str) -> bool:
    """MeCab finds grammar in any run of hiragana, so a reading must not count."""
    if not _HAS_KANJI.search(value):
        return value.endswith(("です", "ます", "でした", "ました", "かった", "ない"))
    grammar = sum(token.features.startswith((*_PREDICATES, "助詞")) and token.surface != "の" for token in tokens)
    is_predicated = tokens[-1].features.startswith(("形状詞", *_PREDICATES))
    return (grammar + tokens[-1].features.startswith("形状詞") >= 2 and is_predicated) or (
        grammar >= 3 and len(value) >= 15
    )
