"""The published method's two measures: known places among a word's neighbours, and in its cluster."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans

from placedict.discover.vectors.search import exact_nearest
from placedict.numeric.arrays import Floats, Ids, Mask, Matrix

NEIGHBOURHOOD = 100


def neighbour_ratios(neighbours: Ids, known: Mask) -> Floats:
    return np.asarray(known[neighbours].sum(axis=1) / max(1, neighbours.shape[1]))


def neighbourhood(matrix: Matrix, seeds: Ids) -> Ids:
    """The seeds and each one's hundred nearest words."""
    return np.union1d(seeds, exact_nearest(matrix, seeds, NEIGHBOURHOOD))


@dataclass(frozen=True)
class Clustering:
    members: Ids
    labels: Ids
    known: Mask

    @classmethod
    def of(cls, matrix: Matrix, members: Ids, known: Mask, clusters: int, seed: int = 0) -> "Clustering":
        # K-means warns when a tiny vocabulary has fewer distinct vectors than clusters.
        with warnings.catch_warnings(action="ignore"):
            labels = KMeans(min(clusters, len(members)), n_init=1, random_state=seed).fit_predict(matrix[members])
        return cls(members, labels, known[members])

    def ratios(self) -> Floats:
        """For each cluster."""
        return np.bincount(self.labels, self.known) / np.maximum(np.bincount(self.labels), 1)

    def ratios_among_the_others(self) -> Floats:
        """For each member, with the member itself left out."""
        known, sizes = np.bincount(self.labels, self.known)[self.labels], np.bincount(self.labels)[self.labels]
        return np.asarray((known - self.known) / np.maximum(sizes - 1, 1))
