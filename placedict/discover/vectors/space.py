"""Words in vector space, with the published measures for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from placedict.discover.vectors import ratios, search
from placedict.errors import PlacedictError
from placedict.numeric.arrays import Floats, Ids, Mask
from placedict.records import DiscoverSettings
from placedict.store.vectors import Vectors

_DEFAULT_SEEDS = 60


@dataclass(frozen=True)
class Surroundings:
    """For each of some names. NaN and -1 stand for a name that has no vector, or is in no cluster."""

    rows: Ids
    neighbours: Ids
    neighbour_ratio: Floats
    cluster: Ids
    cluster_ratio: Floats

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        vectors: Vectors,
        index: search.Index | None,
        places: set[str],
        settings: DiscoverSettings,
        among: int | None = None,
    ) -> "Surroundings":
        """With `among`, only that many of the commonest words can be neighbours."""
        known = np.array([word in places for word in vectors.words])
        rows = np.array([vectors.rows.get(name, -1) for name in names], dtype=np.int64)
        if among:
            found = search.exact_nearest(vectors.matrix, rows[rows >= 0], settings.neighbours, among)
        else:
            found = search.nearest(vectors.matrix, index, rows[rows >= 0], settings.neighbours)
        neighbours, neighbour_ratio = np.full((len(names), found.shape[1]), -1), np.full(len(names), np.nan)
        neighbours[rows >= 0], neighbour_ratio[rows >= 0] = found, ratios.neighbour_ratios(found, known)
        # One more cell, for the row -1.
        cluster, cluster_ratio = np.full(len(known) + 1, -1), np.full(len(known) + 1, np.nan)
        if len(seeds := seed_rows(vectors, known, settings.seeds)):
            clustering = ratios.Clustering.of(
                vectors.matrix, ratios.neighbourhood(vectors.matrix, seeds), known, settings.clusters
            )
            cluster[clustering.members], cluster_ratio[clustering.members] = (
                clustering.labels,
                clustering.ratios_among_the_others(),
            )
        return cls(rows, neighbours, neighbour_ratio, cluster[rows], cluster_ratio[rows])

    def mean_of_neighbours(self, values: Floats, size: int) -> Floats:
        """`values` is for the names; `size` is the vocabulary's.

        Neighbours that are not among the names are left out.
        """
        by_row = np.full(size + 1, np.nan)
        by_row[self.rows] = values
        by_row[-1] = np.nan
        known = ~np.isnan(around := by_row[self.neighbours])
        return np.where(known.any(axis=1), np.nansum(around, axis=1) / np.maximum(known.sum(axis=1), 1), np.nan)


def seed_rows(vectors: Vectors, known: Mask, seeds: Sequence[str]) -> Ids:
    """Vocabularies are in order of frequency. One-character names are mostly ordinary words."""
    if seeds and vectors.rows.keys().isdisjoint(seeds):
        raise PlacedictError(f"No seed has a vector: {' '.join(seeds)}. Give words that the text often has.")
    if seeds:
        return np.array([vectors.rows[seed] for seed in seeds if seed in vectors.rows], dtype=np.int64)
    return np.array(
        [row for row in np.flatnonzero(known).tolist() if len(vectors.words[row]) > 1][:_DEFAULT_SEEDS], dtype=np.int64
    )
