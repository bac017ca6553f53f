"""Kuromoji's user dictionary, for Lucene, Solr, Elasticsearch and OpenSearch.

An entry has no cost and matches wherever its characters occur, so a name gets a row only where that helps a search.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary.changes import Splits, is_search_term, terms
from placedict.dictionary.targets import search_engines, synonyms
from placedict.dictionary.words import Damage, Guards, Target, Word
from placedict.dictionary.workbench import folder_beside
from placedict.japanese import mecab
from placedict.japanese.dictionary_files import write_rows
from placedict.japanese.endings import ENDINGS
from placedict.japanese.lattice import Parser
from placedict.japanese.mecab import Token
from placedict.japanese.readings import spelt_out
from placedict.japanese.search_mode import SearchMode, split_anyway
from placedict.japanese.text import HIRAGANA, as_reading, morae
from placedict.japanese.variants import spelling_key
from placedict.places.builtin import builtin
from placedict.records import NameRecord

# Kuromoji gives every entry these ids and a cost of -100000. The nearest that MeCab can do stands in for it.
_CONTEXT_ID, _COST = 5, -32_768
_FEATURES = ["名詞", "固有名詞", "一般", *"******"]
_PART_OF_SPEECH = "カスタム名詞"
_UNWRITABLE = re.compile(r'[\s#"]')
_INFLECTED = ("動詞", "形容詞", "助動詞")
_HIRAGANA_WORD = re.compile(f"[{HIRAGANA}]+")
# A shorter name would turn up inside other words.
_LONG_ENOUGH = 4


def modelled(surfaces: Iterable[str], folder: Path, *, searching: bool = True) -> Parser:
    """Kuromoji with these entries."""
    entries = dict.fromkeys(surfaces)
    rows = ([surface, _CONTEXT_ID, _CONTEXT_ID, _COST, *_FEATURES] for surface in entries)
    analyser = mecab.compiled(rows, folder / "model.csv", mecab.ipadic_folder())
    return SearchMode(analyser, entries) if searching else analyser


class KuromojiTarget(Target):
    has_costs = False

    def __init__(self) -> None:
        self.parser = SearchMode(mecab.system_analyser(mecab.ipadic_folder()))

    def refusal(self, word: Word) -> str | None:
        return "Kuromoji cannot load a space, a quote or #" if _UNWRITABLE.search(word.surface) else None

    def shaped(self, words: list[Word]) -> list[Word]:
        """A row keeps every term that a query could have found, and makes them the same in any sentence."""
        names = {word.surface for word in words}
        joined: dict[str, Word] = {}
        kept = []
        for word in sorted(words, key=lambda word: len(word.surface)):
            # Kuromoji drops punctuation from plain text, but would index it in an entry.
            shortest = 1 if word.record.decision else _LONG_ENOUGH - word.is_chosen
            if not word.surface.isalnum() or len(word.surface) < shortest:
                continue
            plain = self.parser.tokens(word.surface)
            word.parts = _around(joined, word.surface, plain)
            if len(word.parts) > 1 and not _has_a_term(word, names):
                word.parts = [word.parts[0]._replace(surface=word.surface, unknown=True)]
                joined[word.surface] = word
                kept.append(word)
            elif word.lemma != word.record.name and (mended := _with_scraps_joined(word.parts)) != plain:
                word.parts = mended
                kept.append(word)
            elif len(word.parts) > 1 and len(word.surface) >= _LONG_ENOUGH and _can_be_pinned(word.parts):
                kept.append(word)
        cutting = self._cutting(kept, names | {word.lemma for word in words})
        return sorted((word for word in kept if word.surface not in cutting), key=lambda word: word.surface)

    def _cutting(self, words: Sequence[Word], names: set[str]) -> set[str]:
        """Those whose rows would cut a longer name that has none, as 横浜スタ would 横浜スタジアム."""
        rows, found = {word.surface for word in words}, set[str]()
        finder = AhoCorasick([word.surface for word in words if not word.record.decision])
        # The longest first, since a name that loses its row is open to those inside it.
        for name in sorted(names, key=len, reverse=True):
            if name not in rows or name in found:
                spans = [span[1:] for span in finder.find_matches_as_indexes(name, overlapping=True)]
                wanted = list(filter(is_search_term, self.parser.tokens(name))) if spans else []
                found.update(
                    name[start:end]
                    for start, end in spans
                    if any(term.start < edge < term.end for term in wanted for edge in (start, end))
                )
        return found

    def splits(self, words: Iterable[Word], guards: Guards) -> Splits:
        found = {word.surface: [part.surface for part in word.parts] for word in words}
        return found | {text: str(row[1]).split() for text, row in guards.items()}

    def guards(self, damages: Sequence[Damage], bare: Parser) -> Guards:
        """A longer entry around the match, split as it was before."""
        guards = {}
        for damage in damages:
            start = damage.text.find(damage.word.surface, max(0, damage.harmed.start - len(damage.word.surface) + 1))
            first, end = min(start, damage.harmed.start), max(start + len(damage.word.surface), damage.harmed.end)
            tokens = [token for token in self.parser.tokens(damage.text) if token.start < end and first < token.end]
            if (text := "".join(token.surface for token in tokens)) in damage.text and text.isalnum():
                guards[text] = _row(text, tokens, None)
        return guards

    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        return modelled([*(word.surface for word in words), *guards], folder)

    def write(self, words: Sequence[Word], guards: Guards, records: Sequence[NameRecord], folder: Path) -> Parser:
        rows = [_row(word.surface, word.parts, word.reading) for word in words]
        write_rows(folder / search_engines.DICTIONARY, [*rows, *(guards[text] for text in sorted(guards))])
        loaded = self.load(words, guards, folder_beside(folder)) if words else self.parser
        splits = self.splits(words, guards)

        @cache
        def analysed(name: str) -> list[Token]:
            found = (term for token in loaded.tokens(name) for term in terms(token, splits))
            return [term for term in found if any(map(str.isalnum, term.surface))]

        def can_trigger(name: str) -> bool:
            return _survives_filters(analysed(name))

        def in_terms(name: str) -> list[str]:
            """As it is split alone, and as a sentence may split it."""
            alone = [term.surface for term in analysed(name)]
            split = alone if name in splits else [part for term in alone for part in split_anyway(term)]
            return list(dict.fromkeys([" ".join(alone), " ".join(split)]))

        synonyms.write_for_lucene(
            records, folder / search_engines.SYNONYMS, can_trigger, lambda name: [name, *in_terms(name)[1:]]
        )
        synonyms.write_for_lucene(records, folder / search_engines.SOLR_SYNONYMS, can_trigger, in_terms)
        search_engines.write_settings(folder)
        return loaded

    def usage(self, folder: Path) -> str:
        return search_engines.usage(folder)


def _around(joined: Mapping[str, Word], surface: str, parts: list[Token]) -> list[Token]:
    """The parts, with each shorter name that is now one term made one here too."""
    for first in range(len(parts) - 1):
        for last in range(len(parts) - 1, first, -1):
            if inner := joined.get(surface[parts[first].start : parts[last].end]):
                term = inner.parts[0]._replace(start=parts[first].start, features=",".join(_FEATURES))
                return _around(joined, surface, [*parts[:first], term, *parts[last + 1 :]])
    return parts


def _with_scraps_joined(parts: Sequence[Token]) -> list[Token]:
    """Filters would remove some of ら + ら + ぽ in the nickname 立川ららぽ, and it could not trigger its synonyms."""
    found: list[Token] = []
    for is_term, group in groupby(parts, is_search_term):
        run = list(group)
        text = "".join(part.surface for part in run)
        is_a_name = builtin().has(spelling_key(text))
        if is_term or len(run) == 1 or len(text) < 3 or is_a_name or _are_nouns(run):
            found += run
        else:
            found.append(Token(run[0].start, text, ",".join(_FEATURES), True))
    return found


def _can_be_pinned(parts: Sequence[Token]) -> bool:
    """Filters would change a verb in a query but not in an entry. And one character at the end may start the next
    word: a row for 東京駅 would cut 駅前.
    """
    return len(parts[-1].surface) > 1 and not any(part.features.startswith(_INFLECTED) for part in parts)


def _has_a_term(word: Word, names: set[str]) -> bool:
    """Otherwise it only falls apart, as 三茶 does into 三 and 茶."""
    if (word.parts[-1].surface in ENDINGS and _are_nouns(word.parts)) or any(map(is_search_term, word.parts)):
        return True
    inner = {word.surface[first.start : last.end] for first, last in combinations(word.parts, 2)}
    return any(text in names or builtin().has(spelling_key(text)) for text in inner - {word.surface})


def _survives_filters(parts: Sequence[Token]) -> bool:
    """Where a filter removes a word of a query after synonyms, as it does the お of お台場, Lucene loses the query."""
    edges = [part for part in (*parts[:1], *parts[-1:]) if not (part.is_proper and len(part.surface) > 2)]
    may_be_a_stop_word = len(parts) > 1 and any(_HIRAGANA_WORD.fullmatch(part.surface) for part in edges)
    return not may_be_a_stop_word and _are_nouns([part for part in parts if part.surface != "の"])


def _are_nouns(parts: Sequence[Token]) -> bool:
    return all(part.features.startswith(("名詞", "接頭詞")) for part in parts)


def _row(surface: str, parts: Sequence[Token], reading: str | None) -> Sequence[object]:
    return [surface, " ".join(part.surface for part in parts), " ".join(_readings(parts, reading)), _PART_OF_SPEECH]


def _readings(parts: Sequence[Token], reading: str | None) -> list[str]:
    """One for each part. Together they are the name's reading, shared out by length where IPAdic reads it otherwise."""
    own = [part.sound or as_reading(part.surface) or spelt_out(part.surface) for part in parts]
    if reading is None or len(morae(reading)) < len(parts):
        return own
    if len(parts) == 1:
        return [reading]
    if reading.startswith(own[0]) and len(morae(rest := reading.removeprefix(own[0]))) >= len(parts) - 1:
        return [own[0], *_readings(parts[1:], rest)]
    if reading.endswith(own[-1]) and len(morae(rest := reading.removesuffix(own[-1]))) >= len(parts) - 1:
        return [*_readings(parts[:-1], rest), own[-1]]
    sounds, length = morae(reading), parts[-1].end - parts[0].start
    spare = len(sounds) - len(parts)
    edges = [0, *(number + spare * (part.end - parts[0].start) // length for number, part in enumerate(parts, 1))]
    return ["".join(sounds[start:end]) for start, end in pairwise(edges)]
