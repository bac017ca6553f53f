"""Where an unlisted name is: the place on the map where most of the evidence about it gathers."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from placedict.corpus.index import RADIUS
from placedict.discover.anchors import Anchors, Estimate
from placedict.discover.rank import Candidates
from placedict.numeric.geo import distance_km
from placedict.records import Entry

Evidence = list[tuple[Estimate, float]]

_OWN_AREA, _ALIAS, _PART, _CO_MENTION, _NEIGHBOUR = 10.0, 4.0, 3.0, 1.0, 0.15
_SECOND_HAND = 0.5
_GATHERING_KM = 40.0
_COVERED_SHARE = 0.6
_TRUSTED_KM = 80.0
_MAX_EVIDENCE = 60


def locate(
    candidates: Candidates,
    places: Sequence[int],
    entries: Sequence[Entry],
    aliases: Mapping[str, Sequence[str]],
    neighbours: Mapping[str, Sequence[str]],
) -> dict[str, Estimate]:
    """`places` are the candidates to locate. Those that the first round pins down are evidence in the second."""
    anchors, index = Anchors(entries), candidates.index
    at_home = [position for position in places if not _is_abroad(candidates, position, aliases)]
    options = {candidates.names[position]: anchors.options(candidates.names[position]) for position in at_home}
    known = {name: (found[0], 1.0) for name, found in options.items() if len(found) == 1}
    weighted = _by_region(anchors, [(known[name][0], index.counts[index.numbers[name]]) for name in known])
    company = {position: _company(candidates, position, options) for position in at_home}

    def evidence(position: int) -> Iterator[tuple[Estimate, float]]:
        name, tokens = candidates.names[position], candidates.name_parts.tokens[position]
        pieces = [
            name[token.start : last.end]
            for at, token in enumerate(tokens)
            if token.is_proper
            for last in tokens[at : at + 2]
        ]
        for other, weight in [
            (name, _OWN_AREA),
            *((formal, _ALIAS) for formal in aliases.get(name, ())[:1]),
            *((piece, _PART) for piece in pieces if piece != name and len(piece) > 1),
        ]:
            found = weighted(other) or ([(known[other][0], 1.0)] if other != name and other in known else [])
            yield from ((option, weight * share) for option, share in found)
        related = [
            (other, _CO_MENTION * times**0.5 / np.log(index.counts[index.numbers[other]] + 2) ** 0.5)
            for other, times in company[position]
        ]
        for other, weight in related + [(other, _NEIGHBOUR) for other in neighbours.get(name, ())]:
            if other in known:
                yield known[other][0], weight * known[other][1]

    estimates: dict[str, Estimate] = {}
    for _ in range(2):
        estimates = {
            candidates.names[position]: _gathered(found) for position in at_home if (found := list(evidence(position)))
        }
        known = {
            name: (estimate, _SECOND_HAND) for name, estimate in estimates.items() if estimate.radius_km <= _TRUSTED_KM
        } | known
    return estimates


def _by_region(anchors: Anchors, named: Sequence[tuple[Estimate, int]]) -> Callable[[str], Evidence]:
    """A name's possible positions, likeliest first. In a corpus about Fukui, 福井駅 is not the one in Okayama."""
    points = np.array([estimate[:2] for estimate, _ in named]).reshape(-1, 2)
    weights = np.sqrt([uses for _, uses in named])

    @cache
    def weighted(name: str) -> Evidence:
        options = anchors.options(name)
        if len(options) < 2:
            return [(option, 1.0) for option in options]
        lats, lons, _ = np.array(options).T[:, :, None]
        nearness = np.exp(-distance_km((lats, lons), (points[:, 0], points[:, 1]), np) / _GATHERING_KM)
        # The root keeps the region from drowning the other evidence.
        density = np.sqrt(nearness @ weights + 1)
        shares = (density / density.sum()).tolist()
        return sorted(zip(options, shares, strict=True), key=lambda pair: -pair[1])[:_MAX_EVIDENCE]

    return weighted


def _is_abroad(candidates: Candidates, position: int, aliases: Mapping[str, Sequence[str]]) -> bool:
    """Evidence about a foreign place would put it somewhere in Japan."""
    tokens = candidates.name_parts.tokens[position]
    foreign = any(
        token.is_place and ("ァ" <= token.surface[0] <= "ヺ" or ",国," in token.features) for token in tokens[:1]
    )
    return foreign and candidates.names[position] not in aliases and not candidates.names[position].startswith("日本")


def _company(candidates: Candidates, position: int, places: Mapping[str, object]) -> list[tuple[str, int]]:
    index, number = candidates.index, candidates.numbers[position]
    windows = np.delete(index.windows_of(np.array([number]))[0], RADIUS, axis=1)
    counts = Counter(windows[index.nominal[windows] & (windows != number)].tolist())
    return [(index.words[other], times) for other, times in counts.most_common() if index.words[other] in places][
        :_MAX_EVIDENCE
    ]


def _gathered(evidence: Evidence) -> Estimate:
    """The densest point, and the radius that holds most of the evidence. Thin evidence widens it."""
    points, weights = np.array([estimate for estimate, _ in evidence]), np.array([weight for _, weight in evidence])
    distances = distance_km((points[:, [0]], points[:, [1]]), (points[:, 0], points[:, 1]), np)
    best = int((np.exp(-distances / _GATHERING_KM) @ weights).argmax())
    reach = distances[best] + points[:, 2]
    order = reach.argsort()
    covered = reach[order][np.searchsorted(weights[order].cumsum(), _COVERED_SHARE * weights.sum())]
    doubt = _GATHERING_KM / weights.sum() ** 2
    return Estimate(
        round(float(points[best, 0]), 4), round(float(points[best, 1]), 4), round(float(min(covered + doubt, 1_000)), 1)
    )
