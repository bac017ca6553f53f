"""The published discovery experiments, and the error of estimated locations."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

import numpy as np
from sklearn.decomposition import PCA

from placedict import metrics
from placedict.discover import ratios
from placedict.discover.knowledge import Knowledge
from placedict.discover.run import findings
from placedict.discover.similar import stored_vectors
from placedict.discover.space import seed_rows
from placedict.errors import PlacedictError
from placedict.evaluate import plots
from placedict.evaluate.results import ClusterEvaluation, LocationEvaluation, Recall, WordEvaluation
from placedict.geo import distance_km
from placedict.progress import Progress, counted
from placedict.records import DiscoverSettings, Discovery, NameFilter, Origin, SortKey
from placedict.store import Store, listing

YAMANOTE = (
    "東京 有楽町 新橋 浜松町 田町 品川 大崎 五反田 目黒 恵比寿 渋谷 原宿 代々木 新宿 新大久保 高田馬場 目白 池袋 "
    "大塚 巣鴨 駒込 田端 "
    "西日暮里 日暮里 鶯谷 上野 御徒町 秋葉原 神田"
).split()
# Only the capitals whose name differs from their prefecture's.
CAPITALS = [
    tuple(pair.split(":"))
    for pair in "北海道:札幌 岩手:盛岡 宮城:仙台 茨城:水戸 栃木:宇都宮 群馬:前橋 神奈川:横浜 石川:金沢 山梨:甲府 "
    "愛知:名古屋 "
    "滋賀:大津 兵庫:神戸 島根:松江 香川:高松 愛媛:松山 沖縄:那覇".split()
]
TOKYO = (35.6812, 139.7671)
_KS, _TRIALS = (*range(1, 11), *range(20, 101, 10)), 10
_UNITS = ("", *"駅都府県市区町村")
_HIDDEN_SHARE, _MIN_USES = 0.25, 5


def yamanote(db: Store, settings: DiscoverSettings, progress: Progress) -> Recall:
    found = _found_without(db, [station + ending for station in YAMANOTE for ending in ("", "駅")], settings, progress)
    hits = [station for station in YAMANOTE if station in found and found[station].is_place]
    return Recall(tuple(hits), tuple(station for station in YAMANOTE if station not in hits))


def frequent_words(db: Store, labels: Mapping[str, bool], ranks: range | None) -> WordEvaluation:
    """The stored verdicts on the labelled words or, given `ranks`, on the words of those frequency ranks."""
    words = list(labels) if ranks is None else list(stored_vectors(db).words[ranks.start - 1 : ranks.stop - 1])
    called = {record.name for record in listing.records(db, words) if record.is_place}
    if not words:
        raise PlacedictError("The vocabulary does not reach those ranks. Give lower ones.")
    truth, predicted = [labels.get(word, False) for word in words], [word in called for word in words]
    return WordEvaluation(
        len(words), round(float(np.mean(np.equal(truth, predicted))), 4), metrics.quality(truth, predicted)
    )


def cluster_sweep(db: Store, settings: DiscoverSettings, folder: Path, progress: Progress) -> ClusterEvaluation:
    vectors, places = stored_vectors(db), Knowledge.from_store(db).places
    known = np.array([word in places for word in vectors.words])
    seeds = seed_rows(vectors, known, settings.seeds or YAMANOTE)
    members = ratios.neighbourhood(vectors.matrix, seeds if len(seeds) else seed_rows(vectors, known, ()))
    if not len(members):
        raise PlacedictError("No seed has a vector. Ingest a gazetteer, or name seeds with --seed.")

    def mean_ratio(k: int, trial: int) -> float:
        shares = ratios.Clustering.of(vectors.matrix, members, known, k, trial).ratios()
        return (
            float(shares[shares >= settings.ratio_threshold].mean())
            if shares.max() >= settings.ratio_threshold
            else 0.0
        )

    ks = [k for k in _KS if k <= len(members)]
    means = {
        k: round(fmean(mean_ratio(k, trial) for trial in range(_TRIALS)), 4)
        for k in counted(ks, "Sweeping K", progress, len(ks))
    }
    drawn = [
        plots.curves(
            folder / "k_sweep.svg",
            "K",
            "mean share of known places in place clusters",
            {f"{len(members):,} words": (ks, list(means.values()))},
        )
    ]
    present = [
        (prefecture, capital) for prefecture, capital in CAPITALS if {prefecture, capital} <= vectors.rows.keys()
    ]
    if len(present) > 1:
        points = PCA(2, random_state=0).fit_transform(
            vectors.matrix[[vectors.rows[name] for pair in present for name in pair]]
        )
        drawn.append(plots.pairs(folder / "capitals.svg", present, points.reshape(-1, 2, 2)))
    return ClusterEvaluation(means, tuple(drawn))


def locations(db: Store, seed: int, progress: Progress) -> LocationEvaluation:
    """Hides a quarter of the located names that the corpus uses, each with its twins: 福井駅 with 福井, 福井市
    and 福井県.
    """
    listed = listing.matching(db, NameFilter(origin=Origin.GAZETTEER, is_place=True, sort=SortKey.NAME))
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
    found = _found_without(
        db, [*hidden, *(stem + unit for stem in stems for unit in _UNITS)], DiscoverSettings(), progress
    )
    estimates = {name: location for name in hidden if name in found and (location := found[name].location)}
    errors = {name: distance_km(truth[name], estimates.get(name, TOKYO)[:2]) for name in hidden}
    within = [errors[name] <= radius for name, (_, _, radius) in estimates.items()]
    from_tokyo = median(distance_km(truth[name], TOKYO) for name in hidden)
    return LocationEvaluation(
        len(hidden),
        len(estimates),
        round(median(errors.values()), 1),
        round(from_tokyo, 1),
        round(fmean(within or [0]), 2),
    )


def _found_without(
    db: Store, hidden: Sequence[str], settings: DiscoverSettings, progress: Progress
) -> dict[str, Discovery]:
    with findings(db, Knowledge.from_store(db, hidden), replace(settings, hidden=hidden), progress) as (found, _, _):
        return {one.name: one for one in found.discoveries}
