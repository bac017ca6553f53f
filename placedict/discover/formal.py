"""The names that each spelling of a place may stand for, with the evidence: the linker, the two spellings, and use."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick
from scipy import sparse

from placedict.corpus.index import CorpusIndex
from placedict.discover import weights
from placedict.discover.candidates import Candidates
from placedict.discover.contexts import surrounding_words
from placedict.discover.knowledge import Knowledge
from placedict.discover.shortenings import FormalNames, Match, Way, well_known_readings
from placedict.japanese.mecab import unidic
from placedict.japanese.text import as_reading
from placedict.link.linker import Ranking
from placedict.link.options import Route
from placedict.numeric.arrays import Floats, Mask
from placedict.places.builtin import Naming
from placedict.places.region import Region
from placedict.store.vectors import Vectors

_LEAST_LINK, _ITS_OWN_NAME, _ITS_READING = 0.02, 0.4, 0.5
_SHORTEST_PART, _LONGEST_ADDITION, _MOST_RARE = 3, 8, 3


class Pair(NamedTuple):
    word: str
    name: str


@dataclass(frozen=True)
class Pairs:
    """Each unlisted place word, with each name that it might be a spelling of."""

    pairs: Sequence[Pair]
    alike: weights.Columns
    """Signals that the two mean one place. They are the same whichever of the two is the word."""
    fuller: weights.Columns
    """Those, and signals that the name is the word's formal name."""
    certain: Sequence[float]
    """The probability that the word is one of that place's listed names or its reading, which needs no more."""
    known: set[str]
    """The names that are a known place's formal name."""
    uses: Mapping[str, int]
    """Of the place words."""

    @classmethod
    def of(
        cls,
        candidates: Candidates,
        vectors: Vectors,
        places: Sequence[int],
        sites: Floats,
        rankings: Mapping[str, Ranking],
        knowledge: Knowledge,
        region: Region | None,
        *,
        builtin: bool,
    ) -> "Pairs":
        index, words = candidates.index, [candidates.names[position] for position in places]
        uses = dict(zip(words, candidates.uses[places].tolist(), strict=True))
        home = {area.prefecture for area in region.areas} if region else set()
        famous = list(well_known_readings(home)) if builtin else []
        unlisted = [word for word in words if word not in knowledge.listed]
        links = {word: _links(word, rankings[word]) for word in unlisted}
        listed = {name for name, _ in famous} | knowledge.listed | {name for some in links.values() for name in some}
        rare = _rare_longer_spellings(index, unlisted) - listed
        others = rare.union(*links.values(), words)
        formal_names = FormalNames(_readings(others, knowledge, famous))
        matches = formal_names.matches(unlisted, links)
        directed = [
            (Pair(word, name), row, word == short)
            for row, (short, long) in enumerate(matches)
            for word, name in ((short, long), (long, short))
            if word in links and knowledge.rejected.isdisjoint((word, name))
        ]
        pairs, rows = [pair for pair, _, _ in directed], [row for _, row, _ in directed]
        own = {word: _share_as_itself(word, rankings[word]) for word in words}
        known = {name for _, name in pairs if name in listed and name not in uses} | (knowledge.listed & uses.keys())
        known |= {word for word in words if own[word] > _ITS_OWN_NAME}
        if not pairs:
            return cls([], {}, {}, [], known, uses)

        shorts, longs = zip(*matches, strict=True)
        likeness = formal_names.likeness(matches)
        shortening = weights.shortening(likeness.measures, likeness.changes)
        used = index.numbers.keys() & {*shorts, *longs}
        counts = Counter({name: int(index.counts[index.numbers[name]]) for name in used})
        used_alike, together = _use_of(candidates, places, list(matches))
        near = np.array([_nearness(vectors, *pair) for pair in matches])
        rivals = Counter(short for (short, long), match in matches.items() if match.is_a_clipping and long in uses)
        site_of = dict(zip(words, sites.tolist(), strict=True))
        # 水族館 may stand for the only aquarium, or for the one that is far the most talked of.
        holders, held_uses = Counter[str](), Counter[str]()
        for short, long, is_in_order in zip(shorts, longs, np.asarray(likeness.measures["is_in_order"]), strict=True):
            if is_in_order and long not in rare:
                holders[short] += 1
                held_uses[short] += counts[long]
        is_real = np.array([rare.isdisjoint(pair) for pair in matches])
        alike = {
            **likeness.measures,
            "shortening": shortening,
            "behind_the_best_of_the_short": _behind_the_best(shorts, longs, shortening, is_real),
            "behind_the_best_of_the_long": _behind_the_best(longs, shorts, shortening, is_real),
            "holders": [holders[short] for short in shorts],
            "share_of_the_holders": [(counts[long] + 1) / (held_uses[short] + 1) for short, long in matches],
            "linked": [max(links.get(a, {}).get(b, 0), links.get(b, {}).get(a, 0)) for a, b in matches],
            "linked_alike": [_agreement(links.get(short, {}), links.get(long, {})) for short, long in matches],
            "short_is_formal": [own.get(short, short in listed) for short in shorts],
            "long_is_formal": [own.get(long, long in listed) for long in longs],
            "one_is_unused": [not (short in uses and long in uses) for short, long in matches],
            "uses_differ": [abs(np.log((counts[short] + 1) / (counts[long] + 1))) for short, long in matches],
            "short_is_a_site": [site_of.get(short, -1) for short in shorts],
            "long_is_a_site": [site_of.get(long, -1) for long in longs],
            "used_alike": used_alike,
            "used_less_alike_than_another": _behind_the_best(shorts, longs, used_alike, is_real),
            "near_in_space": near,
            "farther_than_another": _behind_the_best(shorts, longs, near, is_real),
            # Only a name that is much talked of is clipped.
            "uses_of_the_clipped": [counts[long] * match.is_a_clipping for (_, long), match in matches.items()],
            "rivals": [rivals[short] for short in shorts],
            "used_together": together,
            # In text about one region, names that are alike are more often one place.
            "has_a_region": [bool(region)] * len(matches),
        }
        alike = {name: np.asarray(values, dtype=np.float32)[rows] for name, values in alike.items()}
        fuller = {
            **alike,
            "name_is_longer": [is_longer for _, _, is_longer in directed],
            "name_uses": [counts[name] for _, name in pairs],
            "name_is_commoner": [np.log((counts[name] + 1) / (counts[word] + 1)) for word, name in pairs],
            "name_is_listed": [name in listed for _, name in pairs],
            "name_is_in_a_longer": [holders[name] for _, name in pairs],
        }
        read = _readings_of_used_names(matches, uses, known)
        certain = [
            links[word][name] if name in _listed_as(rankings[word]) else read.get((word, name), 0)
            for word, name in pairs
        ]
        return cls(pairs, alike, fuller, certain, known, uses)


def _rare_longer_spellings(index: CorpusIndex, words: Collection[str]) -> set[str]:
    """People seldom write a formal name in full: 福井県こども家族館 may have too few uses to be judged."""
    parts = [word for word in words if len(word) >= _SHORTEST_PART]
    rare = np.flatnonzero(index.nominal & ~index.common & (index.counts > 0))
    names = [index.words[number] for number in rare[np.argsort(-index.counts[rare], kind="stable")].tolist()]
    text, found = "\n".join(["", *names, ""]), defaultdict(list)
    for part, start, end in AhoCorasick(parts).find_matches_as_indexes(text, overlapping=True):
        before = start - text.rfind("\n", 0, start) - 1
        if text[end] == "\n" and 0 < before <= _LONGEST_ADDITION:
            found[part].append(text[start - before : end])
    return {name for some in found.values() for name in some[:_MOST_RARE]}


def _readings(words: set[str], knowledge: Knowledge, known: Sequence[tuple[str, str]]) -> dict[str, set[str]]:
    """The names that a word may stand for. Of the tens of thousands of towns, only those that people talk about."""
    readings: dict[str, set[str]] = defaultdict(set)
    for name, reading in known:
        readings[name].add(reading)
    for entry in knowledge.entries:
        if (entry.kind != "town" or entry.name in words) and not entry.alias_of:
            readings[entry.name].update(filter(None, [entry.reading]))
    for name in sorted(words | knowledge.accepted | {name for name, some in readings.items() if not some}):
        readings[name].update(filter(None, [unidic().reading(name)]))
    return readings


def _readings_of_used_names(
    matches: Mapping[tuple[str, str], Match], used: Collection[str], known: set[str]
) -> dict[tuple[str, str], float]:
    """A name's reading is one of its names, which it shares with its homophones in the corpus."""
    alike = (both for pair, match in matches.items() if Way.SAME_SOUND in match.ways for both in (pair, pair[::-1]))
    read = [(word, name) for word, name in alike if as_reading(word) and word not in known and name in used]
    homophones = Counter(word for word, _ in read)
    return {(word, name): _ITS_READING / homophones[word] for word, name in read}


def _links(word: str, ranking: Ranking) -> dict[str, float]:
    linked: dict[str, float] = defaultdict(float)
    for option, probability in zip(*ranking, strict=False):
        # 渋谷 is not a spelling of 渋谷駅, nor an address of its last part.
        if option.route < Route.INSIDE and option.route is not Route.ADDRESS and option.naming is not Naming.STEM:
            linked[option.place.name] += probability
    listed = _listed_as(ranking)
    return {name: share for name, share in linked.items() if share >= _LEAST_LINK or name in listed}


def _listed_as(ranking: Ranking) -> set[str]:
    return {one.place.name for one in ranking.options if one.route is Route.EXACT and one.naming is not Naming.STEM}


def _agreement(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum(share * other.get(name, 0) for name, share in one.items())


def _share_as_itself(word: str, ranking: Ranking) -> float:
    pairs = zip(*ranking, strict=False)
    return sum(share for option, share in pairs if option.place.name == word or option.naming is Naming.STEM)


def _behind_the_best(names: Sequence[str], partners: Sequence[str], values: Floats, counts: Mask) -> Floats:
    """How far each pair's value is below the best that its name has, among the pairs that count."""
    _, numbers = np.unique([*names, *partners], return_inverse=True)
    best = np.full(numbers.max() + 1, values.min())
    np.maximum.at(best, numbers, np.tile(np.where(counts, values, values.min()), 2))
    return np.asarray(best[numbers[: len(names)]] - values)


def _nearness(vectors: Vectors, one: str, other: str) -> float:
    rows = vectors.rows
    return float(vectors.matrix[rows[one]] @ vectors.matrix[rows[other]]) if one in rows and other in rows else -1


def _use_of(candidates: Candidates, places: Sequence[int], pairs: Sequence[tuple[str, str]]) -> tuple[Floats, Floats]:
    """How alike the surroundings of the two are, and how much each is in the other's: a list names different places."""
    row_of = {candidates.names[position]: row for row, position in enumerate(places)}
    alike, together = np.zeros((2, len(pairs)))
    if both := [at for at, (word, name) in enumerate(pairs) if word in row_of and name in row_of]:
        numbers = candidates.numbers[places]
        contexts: sparse.csr_matrix = surrounding_words(candidates.index, numbers)
        ones, others = np.array([[row_of[name] for name in pairs[at]] for at in both]).T
        alike[both] = np.asarray(contexts[ones].multiply(contexts[others]).sum(axis=1)).ravel()
        together[both] = np.asarray(contexts[ones, numbers[others]] + contexts[others, numbers[ones]]).ravel()
    return alike, together
