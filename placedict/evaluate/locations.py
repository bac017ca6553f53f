"""The error of estimated locations."""

import random
from itertools import chain
from statistics import fmean, median

from placedict.errors import PlacedictError
from placedict.evaluate.discovery import found_without
from placedict.evaluate.results import LocationEvaluation
from placedict.numeric.geo import distance_km
from placedict.records import DiscoverSettings, NameFilter, Origin, SortKey
from placedict.runtime.progress import Progress
from placedict.store import Store, listing

TOKYO = (35.6812, 139.7671)
_UNITS = ("", *"駅都府県市区町村")
_HIDDEN_SHARE, _MIN_USES = 0.25, 5


def locations(db: Store, seed: int, progress: Progress) -> LocationEvaluation:
    """Hides a quarter of the located names that the corpus uses, each with its twins: 福井駅 with 福井市."""
    listed = chain.from_iterable(
        listing.pages(db, NameFilter(origin=Origin.GAZETTEER, is_place=True, sort=SortKey.NAME))
    )
    truth = {
        one.name: (one.lat, one.lon)
        for one in listed
        if one.lat is not None and one.radius_km is None and (one.count or 0) >= _MIN_USES
    }
    if not truth:
        raise PlacedictError(
            "No name has both coordinates and uses. Ingest a gazetteer with coordinates, then run `placedict discover`."
        )
    hidden = random.Random(seed).sample(list(truth), max(1, round(_HIDDEN_SHARE * len(truth))))
    stems = {name[:-1] if name[-1] in _UNITS and len(name) > 2 else name for name in hidden}
    found = found_without(
        db, [*hidden, *(stem + unit for stem in stems for unit in _UNITS)], DiscoverSettings(), progress
    )
    estimates = {name: location for name in hidden if name in found and (location := found[name].location)}
    errors = {name: distance_km(truth[name], estimates.get(name, TOKYO)[:2]) for name in hidden}
    within = [errors[name] <= radius for name, (_, _, radius, *_) in estimates.items()]
    from_tokyo = median(distance_km(truth[name], TOKYO) for name in hidden)
    return LocationEvaluation(
        len(hidden),
        len(estimates),
        round(median(errors.values()), 1),
        round(from_tokyo, 1),
        round(fmean(within or [0]), 2),
    )
