"""The formal name behind each spelling of a place, from the linker, from how names are shortened, and from use."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from placedict.corpus.index import RADIUS
from placedict.discover import weights
from placedict.discover.candidates import Candidates
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import Shape
from placedict.discover.shortenings import FormalNames, Match, Way, likeness, well_known_readings
from placedict.japanese.mecab import unidic
from placedict.link.linker import Ranking
from placedict.link.options import Route
from placedict.numeric.arrays import Floats
from placedict.numeric.learning import logit
from placedict.places.builtin import Naming
from placedict.places.region import Region

MAX_CHOICES = 5
# Where precision and recall on the labelled words balance.
_SAME_PLACE = 0.4
_CLIPPINGS = {Way.HEAD, Way.TWO_HEADS, Way.MIDDLE, Way.TAIL, Way.INITIALS, Way.KEPT_CHARACTERS}
_LEAST_LINK = 0.02


class Pair(NamedTuple):
    word: str
    formal: str
    match: Match
    linked: float
    """The linker's probability."""
    is_known_name: bool
    """The word is one of that place's listed names, so the linker's word is enough."""


class Suggestion(NamedTuple):
    formal: str | None
    """None when no choice is likely enough."""
    choices: list[str]
    """Best first."""


@dataclass(frozen=True)
class Pairs:
    """Each unlisted place word, with each name that it might be a spelling of."""

    pairs: Sequence[Pair]
    signals: weights.Columns
    known: set[str]
    """The names that are a known place's formal name."""
    uses: Mapping[str, int]

    @classmethod
    def of(
        cls,
        candidates: Candidates,
        places: Sequence[int],
        sites: Floats,
        rankings: Mapping[str, Ranking],
        knowledge: Knowledge,
        region: Region | None,
        *,
        builtin: bool,
    ) -> "Pairs":
        row_of = {candidates.names[position]: row for row, position in enumerate(places)}
        home = {area.prefecture for area in region.areas} if region else set()
        famous = list(well_known_readings(home)) if builtin else []
        unlisted, built_in = [word for word in row_of if word not in knowledge.listed], dict(famous)
        matches = FormalNames(_readings(row_of, knowledge, famous)).matches(unlisted) if unlisted else ()
        pairs = [
            pair
            for word, found in zip(unlisted, matches, strict=True)
            for pair in _pairs_for(word, found, rankings[word])
            if pair.formal not in knowledge.rejected
        ]
        uses = dict(zip(row_of, candidates.uses[places].tolist(), strict=True))
        shapes = candidates.name_parts.shapes[places][[row_of[pair.word] for pair in pairs]]
        own = {word: _share_as_itself(word, rankings[word]) for word in row_of}
        shortening = weights.logits("shortening", likeness([pair[:3] for pair in pairs])) if pairs else np.zeros(0)
        best: dict[str, float] = defaultdict(lambda: -math.inf)
        rivals: dict[str, int] = defaultdict(int)
        for pair, value in zip(pairs, shortening.tolist(), strict=True):
            best[pair.word], rivals[pair.word] = max(best[pair.word], value), rivals[pair.word] + 1
        linked = np.array([pair.linked for pair in pairs])
        signals = {
            "shortening": shortening / 3,
            "behind_the_best": ([best[pair.word] for pair in pairs] - shortening) / 3,
            "rivals": np.log([rivals[pair.word] for pair in pairs]),
            "linked": linked,
            "linked_odds": np.where(linked > 0, logit(linked).clip(-4, 4), 0) / 3,
            "word_is_formal": [own[pair.word] for pair in pairs],
            "formal_is_listed": [pair.formal in knowledge.listed for pair in pairs],
            "formal_is_built_in": [pair.formal in built_in for pair in pairs],
            "word_is_built_in": [pair.word in built_in for pair in pairs],
            "shared": [pair.match.shared for pair in pairs],
            "same_sound": [Way.SAME_SOUND in pair.match.ways or Way.SPELT_ALIKE in pair.match.ways for pair in pairs],
            "is_a_clipping": [bool(pair.match.ways & _CLIPPINGS) for pair in pairs],
            "is_part": [Way.PART in pair.match.ways for pair in pairs],
            "is_misspelt": [Way.MISSPELT in pair.match.ways for pair in pairs],
            "holds_the_formal": [pair.formal in pair.word for pair in pairs],
            "same_ending": [pair.formal[-1] == pair.word[-1] for pair in pairs],
            "word_is_a_site": sites[[row_of[pair.word] for pair in pairs]],
            "formal_is_used": [pair.formal in uses for pair in pairs],
            "formal_uses": np.log1p([uses.get(pair.formal, 0) for pair in pairs]) / 3,
            "word_uses": np.log1p([uses[pair.word] for pair in pairs]) / 3,
            "used_alike": _similarities(_context_vectors(candidates, places), pairs, row_of),
            "word_is_in_unidic": shapes == Shape.UNIDIC_PLACE,
            "word_is_new": np.isin(shapes, (Shape.NEW_WORD, Shape.LATIN)),
        }
        formal = {pair.formal for pair in pairs if pair.formal not in uses} | (knowledge.listed & uses.keys())
        return cls(pairs, signals, formal | {word for word in uses if own[word] > _SAME_PLACE}, uses)

    def suggestions(self) -> dict[str, Suggestion]:
        """Each word joins its likeliest partner, the surest first. Two known places are never joined."""
        ranked: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for pair, score in zip(self.pairs, weights.same_place(self.signals), strict=True):
            ranked[pair.word].append((-max(score, pair.linked * pair.is_known_name), pair.formal))
        joined: dict[str, str] = {}

        def head(name: str) -> str:
            while name in joined:
                name = joined[name]
            return name

        for (score, name), word in sorted((min(choices), word) for word, choices in ranked.items()):
            heads = {head(word), head(name)}
            if -score >= _SAME_PLACE and len(heads) == 2 and not heads <= self.known:
                lesser, formal = sorted(
                    heads, key=lambda one: (one in self.known, self.uses.get(one, 0), len(one), one)
                )
                joined[lesser] = formal
        suggestions = {}
        for word in ranked.keys() | joined.keys():
            first = [head(word)] * (word in joined)
            choices = dict.fromkeys([*first, *(name for _, name in sorted(ranked.get(word, ())))])
            suggestions[word] = Suggestion(next(iter(first), None), list(choices)[:MAX_CHOICES])
        return suggestions


def _readings(words: Mapping[str, int], knowledge: Knowledge, known: Sequence[tuple[str, str]]) -> dict[str, set[str]]:
    """The names that a word may stand for. Of the tens of thousands of towns, only those that people talk about."""
    readings: dict[str, set[str]] = defaultdict(set)
    for name, reading in known:
        readings[name].add(reading)
    for entry in knowledge.entries:
        if (entry.kind != "town" or entry.name in words) and not entry.alias_of:
            readings[entry.name].update(filter(None, [entry.reading]))
    for name in sorted(words.keys() | knowledge.accepted | {name for name, some in readings.items() if not some}):
        readings[name].update(filter(None, [unidic().reading(name)]))
    return readings


def _pairs_for(word: str, matches: Mapping[str, Match], ranking: Ranking) -> Iterator[Pair]:
    linked: dict[str, float] = defaultdict(float)
    for option, probability in zip(*ranking, strict=False):
        # 渋谷 is not a spelling of 渋谷駅, nor an address of its last part.
        if option.route < Route.INSIDE and option.route is not Route.ADDRESS and option.naming is not Naming.STEM:
            linked[option.place.name] += probability
    known = {one.place.name for one in ranking.options if one.route is Route.EXACT and one.naming is not Naming.STEM}
    for name in sorted((matches.keys() | {name for name in linked if linked[name] >= _LEAST_LINK}) - {word}):
        yield Pair(word, name, matches.get(name, Match()), linked.get(name, 0), name in known)


def _share_as_itself(word: str, ranking: Ranking) -> float:
    pairs = zip(*ranking, strict=False)
    return sum(share for option, share in pairs if option.place.name == word or option.naming is Naming.STEM)


def _similarities(contexts: sparse.csr_matrix, pairs: Sequence[Pair], row_of: Mapping[str, int]) -> Floats:
    found, both = np.zeros(len(pairs)), [at for at, pair in enumerate(pairs) if pair.formal in row_of]
    if both:
        words, formal = [row_of[pairs[at].word] for at in both], [row_of[pairs[at].formal] for at in both]
        found[both] = np.asarray(contexts[words].multiply(contexts[formal]).sum(axis=1)).ravel()
    return found


def _context_vectors(candidates: Candidates, positions: Sequence[int]) -> sparse.csr_matrix:
    """TF-IDF over the surrounding words, which is steadier than word2vec for a name with five uses."""
    index = candidates.index
    windows, uses = index.windows_of(candidates.numbers[positions])
    around = np.delete(windows, RADIUS, axis=1).ravel()
    starts = np.append(0, np.cumsum(uses)) * 2 * RADIUS
    counts = sparse.csr_matrix((np.ones(len(around), np.float32), around, starts), (len(positions), len(index.words)))
    counts.sum_duplicates()
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts) if len(positions) else counts
