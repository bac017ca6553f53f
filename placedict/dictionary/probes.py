"""Text on which entries are tried, since they must leave it alone: ordinary words, and addresses."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from ahocorasick_rs import AhoCorasick

from placedict.japanese import lexicon
from placedict.japanese.lattice import Parser, parts, whole_word
from placedict.japanese.mecab import unidic
from placedict.places.rows import DATA, TOWNS, Row, lines_of

_UNITS = "都道府県市区町村郡駅"
_SHORT_NAME = 3
_MAX_STRADDLES = 400
# With a unit, each makes a common word that often follows a place's name: 市長, 県立, 町民.
_RUN_ONS = "長立民内"
# A verbal noun takes almost any suffix, and the next word follows with no particle.
_BEFORE_A_SUFFIX = ("会議", "を閉じた")
_WARD = re.compile("(?<=市)(?=.+区$)")


def containing_nouns(finder: AhoCorasick, entries: Container[str], others: Iterable[str] = ()) -> list[str]:
    """Words of UniDic and `others` with an entry inside them, such as ユニバーサル for ユニバ, each in a sentence."""
    spans = finder.find_matches_as_indexes(lexicon.nouns(), overlapping=True)
    longer = {noun for _, start, end in spans if len(noun := lexicon.noun_at(start, end)) > end - start}
    longer.update(filter(finder.find_matches_as_indexes, chain(others, (row.name for row in _area_rows()))))
    return [f"、{noun}に" for noun in sorted(longer) if noun not in entries]


def straddling_nouns(surface: str, parser: Parser) -> Iterator[str]:
    """A short name across the end of a place's name and a word after it, as 名駅 is in 海老名 + 駅."""
    for cut in range(1, len(surface) if len(surface) <= _SHORT_NAME else 0):
        head, tail = surface[:cut], surface[cut:]
        if tail in _UNITS or (len(tail) > 1 and whole_word(parts(parser, tail), tail)):
            yield from (f"、{place}{tail}に" for place in _places_ending_with(head)[:_MAX_STRADDLES])


def after_a_noun(surface: str, parser: Parser) -> tuple[str, str] | None:
    """A frame in which a short name is a suffix and then a word, as 中目 is in 会議中 + 目を閉じた."""
    left, right = _BEFORE_A_SUFFIX
    if len(surface) > _SHORT_NAME:
        return None
    first, second, *_ = [token for token in parser.tokens(left + surface + right) if token.start >= len(left)] * 2
    is_suffix = first.features.startswith(("接尾辞,名詞的,副詞可能", "名詞,接尾,副詞可能"))
    return _BEFORE_A_SUFFIX if is_suffix and first.surface + second.surface == surface else None


def run_ons(surface: str) -> list[str]:
    """A prefecture or a municipality, followed by what makes another word of its unit."""
    return [f"、{surface}{run_on}の" for run_on in _RUN_ONS] if is_an_area(surface) else []


def is_an_area(surface: str) -> bool:
    return surface in _areas()


def addresses_with(finder: AhoCorasick, entries: Container[str]) -> list[tuple[str, str]]:
    """The postal addresses, as area and town, in which an entry might split the town.

    A town that is an entry looks after itself, unless another entry reaches into it from the area.
    """
    return [
        (area, town)
        for area, town in _addresses()
        if (found := finder.find_matches_as_indexes(area + town, True))
        and (town not in entries or any(start < len(area) < end for _, start, end in found))
    ]


@cache
def _addresses() -> list[tuple[str, str]]:
    """With the prefecture, and the county if there is one."""
    written = {
        row.area + row.name: row.area + name
        for row in _area_rows()
        for name in row.other_names.split("|")
        if name.endswith(f"郡{row.name}")
    }
    rows = (line.split("\t") for line in lines_of(DATA / TOWNS))
    return [(written.get(row[at + 3], row[at + 3]), row[at]) for row in rows for at in range(1, len(row), 4)]


@cache
def _areas() -> set[str]:
    """With 横浜市 and 港北区 as well as 横浜市港北区, and 犬上郡多賀町 as well as 多賀町."""
    names = {name for row in _area_rows() for name in (row.name, *_WARD.split(row.name))}
    return names | {name for row in _area_rows() for name in row.other_names.split("|") if name.endswith(row.name)}


@cache
def _area_rows() -> list[Row]:
    return [Row(*line.split("\t")) for line in lines_of(DATA / "areas.tsv") if "\tformer_" not in line]


@cache
def _places_ending_with(ending: str) -> list[str]:
    nouns = (noun for noun in lexicon.nouns_with(f"{ending}\n") if noun != ending)
    return [noun for noun in nouns if (word := whole_word(parts(unidic(), noun), noun)) and word.is_place]
