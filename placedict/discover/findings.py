"""What any method of discovery returns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover.groups import Suggestion
from placedict.discover.vectors import search
from placedict.discover.vectors.space import Surroundings
from placedict.errors import TooLittleTextError
from placedict.numeric.arrays import Floats, Mask
from placedict.records import Discovery, Location
from placedict.store.vectors import Vectors

_MIN_WORDS = 2_000


@dataclass(frozen=True)
class Findings:
    discoveries: list[Discovery]
    vectors: Vectors
    index: search.Index | None
    seeds: int
    region: str | None = None


@dataclass(frozen=True)
class Verdicts:
    scores: Floats
    priorities: Floats
    threshold: float
    sure_threshold: float = math.inf
    is_known: Mask | None = None
    suggestions: Mapping[str, Suggestion] = field(default_factory=dict)
    locations: Mapping[str, Location] = field(default_factory=dict)


def require_text(corpus: CorpusIndex, min_count: int) -> None:
    words = int(corpus.counts[1:][corpus.counts[1:] >= min_count].sum())
    if words < _MIN_WORDS:
        raise TooLittleTextError(
            f"The corpus is too small to learn from. Without repeats it needs {_MIN_WORDS:,} words, each used "
            f"{min_count} times or more; it has {words:,}. Add more text: 200 KB is enough."
        )


def discoveries_of(names: Sequence[str], vectors: Vectors, around: Surroundings, verdicts: Verdicts) -> list[Discovery]:
    scores, priorities = (np.round(values, 4).tolist() for values in (verdicts.scores, verdicts.priorities))
    neighbour_ratios, cluster_ratios = (
        [None if math.isnan(ratio) else ratio for ratio in np.round(values, 4).tolist()]
        for values in (around.neighbour_ratio, around.cluster_ratio)
    )
    clusters, neighbours, no_suggestion = around.cluster.tolist(), around.neighbours.tolist(), Suggestion(None, [])
    return [
        Discovery(
            name,
            scores[position],
            scores[position] >= verdicts.threshold,
            scores[position] >= verdicts.sure_threshold,
            neighbour_ratios[position],
            cluster_ratios[position],
            clusters[position] if clusters[position] >= 0 else None,
            *verdicts.suggestions.get(name, no_suggestion),
            verdicts.locations.get(name),
            priorities[position],
            [vectors.words[row] for row in neighbours[position] if row >= 0],
            verdicts.is_known is not None and bool(verdicts.is_known[position]),
        )
        for position, name in enumerate(names)
    ]
