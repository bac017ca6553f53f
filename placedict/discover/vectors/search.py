"""Nearest words: exact search, and an Annoy index for vocabularies too large for it, where Annoy is installed."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from placedict.numeric.arrays import Ids, Matrix
from placedict.runtime.narrow_paths import utf8_paths
from placedict.runtime.parallel import CORES
from placedict.runtime.scratch import scratch_folder

if TYPE_CHECKING:
    from annoy import AnnoyIndex

MIN_RECALL = 0.95
_TREES = 10
_SAMPLE, _CHECKED_NEIGHBOURS = 200, 10
_GROUP = 64
_CELLS_PER_BATCH = 4_000_000
# Annoy spends about as long on one node as exact search does on this many words.
_WORDS_PER_NODE = 60


def exact_nearest(matrix: Matrix, rows: Ids, count: int, among: int | None = None) -> Ids:
    """For each row, the nearest other rows, nearest first. `among` keeps the search to the first so many."""
    size = min(among or len(matrix), len(matrix))
    count, width = min(count, size - 1), -(-size // _GROUP)
    padded = np.pad(matrix[:size], ((0, width * _GROUP - size), (0, 0))).T.copy()

    def search(batch: Ids) -> Ids:
        scores = matrix[batch] @ padded
        scores[:, size:] = scores[np.flatnonzero(batch < size), batch[batch < size]] = -np.inf
        # The best few lie in the few groups with the best maxima, which saves partitioning every score.
        groups = (
            scores.reshape(len(batch), _GROUP, width).max(axis=1).argpartition(-min(count, width), axis=1)[:, -count:]
        )
        columns = (groups[:, :, None] + width * np.arange(_GROUP)).reshape(len(batch), -1)
        losses = -np.take_along_axis(scores, columns, axis=1)
        best = losses.argpartition(count - 1, axis=1)[:, :count]
        best = np.take_along_axis(best, np.take_along_axis(losses, best, axis=1).argsort(axis=1, kind="stable"), axis=1)
        return np.take_along_axis(columns, best, axis=1)

    if not len(rows) or not count:
        return np.empty((len(rows), count), dtype=np.int64)
    batches = np.array_split(rows, -(-len(rows) // max(32, _CELLS_PER_BATCH // size)))
    with threadpool_limits(1), ThreadPoolExecutor(CORES) as pool:
        return np.concatenate(list(pool.map(search, batches)))


@dataclass(frozen=True)
class Index:
    annoy: "AnnoyIndex"
    search_k: int
    """How many nodes a search must visit to reach the recall."""
    recall: float

    @classmethod
    def build(cls, matrix: Matrix) -> "Index | None":
        """None without Annoy, or if no search is right often enough, as when a compiler has built Annoy wrongly."""
        if not has_annoy():
            return None
        annoy = _empty_index(matrix.shape[1])
        annoy.set_seed(0)
        for row, vector in enumerate(matrix):
            annoy.add_item(row, vector.tolist())
        # More jobs would make the result vary.
        annoy.build(_TREES, n_jobs=1)
        sample = np.random.default_rng(0).permutation(len(matrix))[:_SAMPLE]
        truth = exact_nearest(matrix, sample, _CHECKED_NEIGHBOURS).tolist()
        search_k = 1_000
        while search_k < 2 * _TREES * len(matrix) + 2_000:
            found = (cls(annoy, search_k, 0).nearest(row, _CHECKED_NEIGHBOURS) for row in sample.tolist())
            hits = sum(len(set(exact) & set(some)) for exact, some in zip(truth, found, strict=True))
            if (recall := hits / max(1, sum(map(len, truth)))) >= MIN_RECALL:
                return cls(annoy, search_k, recall)
            search_k *= 2
        return None

    @classmethod
    def load(cls, chunks: Iterable[bytes], dimensions: int, search_k: int, recall: float) -> "Index | None":
        """None without Annoy. The store may come from a machine that has it."""
        if not has_annoy():
            return None
        annoy = _empty_index(dimensions)
        # Annoy loads only from a path.
        with scratch_folder() as folder, utf8_paths():
            with Path(folder, "index").open("wb") as file:
                file.writelines(chunks)
            annoy.load(file.name)
        return cls(annoy, search_k, recall)

    def to_bytes(self, scratch: Path) -> bytes:
        with utf8_paths():
            self.annoy.save(str(scratch / "index.ann"))
        return (scratch / "index.ann").read_bytes()

    def nearest(self, row: int, count: int) -> list[int]:
        return [other for other in self.annoy.get_nns_by_item(row, count + 1, self.search_k) if other != row][:count]


def has_annoy() -> bool:
    """It needs a compiler, so on Windows it is not a dependency."""
    return find_spec("annoy") is not None


def _empty_index(dimensions: int) -> "AnnoyIndex":
    from annoy import AnnoyIndex

    return AnnoyIndex(dimensions, "angular")


def is_quicker(search_k: int, words: int) -> bool:
    """Whether an index that must visit this many nodes beats exact search."""
    return search_k * _WORDS_PER_NODE < words


def nearest(matrix: Matrix, index: Index | None, rows: Ids, count: int) -> Ids:
    if index is None or not is_quicker(index.search_k, len(matrix)) or not len(rows):
        return exact_nearest(matrix, rows, count)
    with ThreadPoolExecutor(CORES) as pool:
        return np.array(list(pool.map(lambda row: index.nearest(row, count), rows.tolist())))
