"""Trying entries on text that they must leave alone: ordinary words, and the user's corpus."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from ahocorasick_rs import AhoCorasick

from placedict.dictionary.changes import entry_matches
from placedict.dictionary.words import Damage, Word
from placedict.errors import ExportError
from placedict.japanese import lexicon
from placedict.japanese.lattice import Parser, parts, whole_word
from placedict.japanese.mecab import unidic

IN_CORPUS = " in the corpus"
# 横浜市 would take the 市 of 横浜市長. A unit and a run-on make a common word that often follows a place's name.
_UNITS, _RUN_ONS = "都道府県市区町村郡駅", "長民立営内外議庁道政域前"
_STEMS_PER_UNIT = 40
_SHORT_NAME = 3
_LONG_NAME = 6
_MAX_STRADDLES = 400
# An entry that cuts a word in more than this share of its uses in the corpus does more harm than good.
_TOLERATED_SHARE = 0.2


class Trial:
    """Parses of one text with and without the dictionary."""

    def __init__(self, before: Parser, after: Parser, words: Iterable[Word]) -> None:
        self._before, self._after = before, after
        self._words = {word.surface: word for word in words}

    def run(self, text: str) -> Iterator[Damage | Word]:
        """For each entry that fires, the damage that it did, or else the entry."""
        after = self._after.tokens(text)
        if any(token.surface in self._words for token in after):
            for token, _, cut_word in entry_matches(self._before.tokens(text), after, self._words):
                word = self._words[token.surface]
                shortfall = self._before.path_cost(text) - self._after.path_cost(text) if cut_word else 0
                yield Damage(word, text, cut_word, shortfall) if cut_word else word

    def damages(self, texts: Iterable[str]) -> list[Damage]:
        return [outcome for text in texts for outcome in self.run(text) if isinstance(outcome, Damage)]


def containing_nouns(finder: AhoCorasick, entries: Container[str]) -> list[str]:
    """Dictionary words with an entry inside them, such as ユニバーサル for ユニバ, each in a sentence."""
    spans = finder.find_matches_as_indexes(lexicon.nouns(), overlapping=True)
    longer = {noun for _, start, end in spans if len(noun := lexicon.noun_at(start, end)) > end - start}
    return [f"、{noun}に" for noun in sorted(longer) if noun not in entries]


def straddling_nouns(surface: str, parser: Parser) -> Iterator[str]:
    """A short name across the end of a place's name and a word after it, as 名駅 is in 海老名 + 駅."""
    for cut in range(1, len(surface) if len(surface) <= _SHORT_NAME else 0):
        head, tail = surface[:cut], surface[cut:]
        if tail in _UNITS or (len(tail) > 1 and whole_word(parts(parser, tail), tail)):
            yield from (f"、{place}{tail}に" for place in _places_ending_with(head)[:_MAX_STRADDLES])


@cache
def _places_ending_with(ending: str) -> list[str]:
    nouns = (noun for noun in lexicon.nouns_with(f"{ending}\n") if noun != ending)
    return [noun for noun in nouns if (word := whole_word(parts(unidic(), noun), noun)) and word.is_place]


def unit_compounds(words: Sequence[Word]) -> Iterator[str]:
    """The likeliest names of the form place + unit, each followed by every run-on."""
    stems = defaultdict(list)
    for word in sorted(words, key=lambda word: word.cost):
        if len(word.parts) == 2 and word.parts[0].is_place and word.parts[1].surface in _UNITS:
            stems[word.parts[1].surface].append(word.parts[0].surface)
    for unit, places in stems.items():
        for place, run_on in product(places[:_STEMS_PER_UNIT], _RUN_ONS):
            yield from (f"、{place}{unit}{run_on}{rest}" for rest in ("の", "施設", "を", "で"))


def texts_around_guards(guards: Collection[str], entries: Iterable[str]) -> list[str]:
    """The dictionary words and the entries that have a guarded word inside them."""
    finder = AhoCorasick(list(guards))
    return containing_nouns(finder, guards) + [
        f"、{entry}に" for entry in entries if finder.find_matches_as_indexes(entry)
    ]


def corpus_damages(trial: Trial, contexts: Mapping[str, Sequence[str]]) -> list[Damage]:
    """What each entry cuts in the stored samples of the corpus, if that is more than its share."""
    found = []
    for name, texts in contexts.items():
        outcomes = [outcome for text in texts for outcome in trial.run(text)]
        damages = [one for one in outcomes if isinstance(one, Damage) and one.word.record.name == name]
        damages = [one for one in damages if not _is_a_run_on(one) and not _corrects_a_guess(one)]
        clean = sum(isinstance(one, Word) and one.record.name == name for one in outcomes)
        if len(damages) > _TOLERATED_SHARE * (clean + len(damages)):
            found += damages
    return found


def _is_a_run_on(damage: Damage) -> bool:
    """新杉田駅 + 前 is no worse than 新杉田 + 駅前, and no reason to lose the station."""
    return len(damage.word.surface) > 2 and damage.cut_word.surface[0] == damage.word.surface[-1] in _UNITS


def _corrects_a_guess(damage: Damage) -> bool:
    """MeCab joins unknown katakana, as in あべの + ハルカスダイニング. A long name across its edge is no accident."""
    surface = damage.word.surface
    return damage.cut_word.unknown and len(surface) >= _LONG_NAME and surface not in damage.cut_word.surface


def described(damages: Sequence[Damage], where: str) -> dict[str, str]:
    """A harm for each name. Only dictionary words are quoted, since a report may be passed on."""
    cut_words: dict[str, Counter[str]] = defaultdict(Counter)
    for damage in damages:
        cut_words[damage.word.record.name]["another word" if damage.cut_word.unknown else damage.cut_word.surface] += 1
    return {name: f"it cuts {counts.most_common(1)[0][0]}{where}" for name, counts in cut_words.items()}


def check_loaded(parser: Parser, words: Sequence[Word]) -> None:
    sample = words[:: max(1, len(words) // 200)]
    whole = sum([token.surface for token in parts(parser, word.surface)] == [word.surface] for word in sample)
    if whole < len(sample) / 2:
        raise ExportError("The compiled dictionary does not match its own names, so nothing was written.")
