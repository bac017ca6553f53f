"""The published sweep of K, and the projection of prefectures and their capitals."""

from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.decomposition import PCA

from placedict.discover.knowledge import Knowledge
from placedict.discover.vectors import ratios
from placedict.discover.vectors.similar import stored_vectors
from placedict.discover.vectors.space import seed_rows
from placedict.errors import PlacedictError
from placedict.evaluate import plots
from placedict.evaluate.discovery import YAMANOTE
from placedict.evaluate.results import ClusterEvaluation
from placedict.records import DiscoverSettings
from placedict.runtime.progress import Progress, counted
from placedict.store import Store

# Only the capitals whose name differs from their prefecture's.
CAPITALS = [
    tuple(pair.split(":"))
    for pair in """北海道:札幌 岩手:盛岡 宮城:仙台 茨城:水戸 栃木:宇都宮 群馬:前橋 神奈川:横浜 石川:金沢 山梨:甲府
    愛知:名古屋 滋賀:大津 兵庫:神戸 島根:松江 香川:高松 愛媛:松山 沖縄:那覇""".split()
]
_KS, _TRIALS = (*range(1, 11), *range(20, 101, 10)), 10


def cluster_sweep(db: Store, settings: DiscoverSettings, folder: Path, progress: Progress) -> ClusterEvaluation:
    vectors, places = stored_vectors(db), Knowledge.from_store(db).places
    known = np.array([word in places for word in vectors.words])
    seeds = settings.seeds or [station for station in YAMANOTE if station in vectors.rows]
    members = ratios.neighbourhood(vectors.matrix, seed_rows(vectors, known, seeds))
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
            folder / "k_sweep.html",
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
        drawn.append(plots.pairs(folder / "capitals.html", present, points.reshape(-1, 2, 2)))
    return ClusterEvaluation(means, tuple(drawn))
