"""Where an unlisted name is: where the linker puts it or, failing that, among the places that it is mentioned with."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from placedict.corpus.index import RADIUS
from placedict.discover.candidates import Candidates
from placedict.link.answer import link
from placedict.link.linker import Linker, Ranking
from placedict.link.options import Route
from placedict.numeric.geo import distance_km
from placedict.records import Location, PlaceType

# The aim is that nine true points in ten lie within the radius.
_SURE_ENOUGH = 0.8
_LEAST_KM, _GUESSED_KM, _TOWN_KM = 2.0, 5.0, 12.0
_LEAST_COMPANY, _MOST_COMPANY = 4, 60
_COVERED_SHARE, _MARGIN_KM, _VAGUEST_KM = 0.9, 10, 40


def rankings_of(linker: Linker, words: Sequence[str], is_site: Sequence[bool]) -> dict[str, Ranking]:
    found = linker.rank([[mention] for mention in zip(words, is_site, strict=True)])
    return {word: ranking for word, (ranking,) in zip(words, found, strict=True)}


def locate(
    candidates: Candidates, places: Sequence[int], rankings: Mapping[str, Ranking], formal: Mapping[str, str]
) -> dict[str, Location]:
    """`rankings` has each word and each formal name. A spelling is where its formal name is."""
    linked = {word: found for word, ranking in rankings.items() if (found := _linked(word, ranking))}
    located = {}
    for position in places:
        word = candidates.names[position]
        found, meant = linked.get(word), formal.get(word, word)
        if meant != word and not (found and found.name == meant):
            found = linked.get(meant)
            found = found and found._replace(radius_km=max(found.radius_km, _GUESSED_KM))
        if found := found or _by_company(candidates, position, linked, rankings[word]):
            located[word] = found
    return located


def _linked(word: str, ranking: Ranking) -> Location | None:
    answer = link(word, ranking, 1)
    if answer.lat is None or answer.lon is None or (answer.confidence or 0) < _SURE_ENOUGH:
        return None
    best = ranking.best_first()[0][1]
    # Whether a word is short for a name, or a slip, is for the choice of formal names to say.
    if best.route in (Route.SHORTENED, Route.MISSPELT):
        return None
    least = _LEAST_KM
    if best.route is Route.BESIDE:
        # 福井空港 is named after the town that 福井駅 is, and may be anywhere in it.
        least = _TOWN_KM if best.place.type is PlaceType.STATION else _GUESSED_KM
    area = answer.prefecture and answer.prefecture + (answer.municipality or "")
    return Location(answer.lat, answer.lon, max(answer.radius_km or 0, least), area, answer.id, answer.name)


def _by_company(
    candidates: Candidates, position: int, linked: Mapping[str, Location], ranking: Ranking
) -> Location | None:
    if any(option.place.abroad for option in ranking.options):
        return None
    index, number = candidates.index, candidates.numbers[position]
    windows = np.delete(index.windows_of(np.array([number]))[0], RADIUS, axis=1)
    words = Counter(index.words[other] for other in windows[index.nominal[windows] & (windows != number)].tolist())
    company = [(linked[word], times) for word, times in words.most_common() if word in linked][:_MOST_COMPANY]
    if sum(times for _, times in company) < _LEAST_COMPANY or len(company) < 2:
        return None
    points = np.repeat([one[:3] for one, _ in company], [times for _, times in company], axis=0)
    distances = distance_km((points[:, [0]], points[:, [1]]), (points[:, 0], points[:, 1]), np) + points[:, 2]
    centre = int(distances.sum(axis=1).argmin())
    radius = float(np.quantile(distances[centre], _COVERED_SHARE, method="higher")) + _MARGIN_KM
    if radius > _VAGUEST_KM or not all(one.area for one, _ in company):
        return None
    area = next(one.area for one, _ in company if one[:2] == tuple(points[centre, :2]))
    return Location(float(points[centre, 0]), float(points[centre, 1]), round(radius), area)
