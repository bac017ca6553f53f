"""What the evaluations return."""

from dataclasses import dataclass
from pathlib import Path

from placedict.records import Quality


@dataclass(frozen=True)
class CategoryErrors:
    category: str
    names: int
    errors: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ModelEvaluation:
    qualities: dict[str, Quality]
    """For the model and each baseline."""
    errors: tuple[CategoryErrors, ...]
    by_cowords: dict[int, float]
    """F1 with at most so many co-words, on the names that have any."""
    by_training_size: dict[str, dict[int, float]]
    plots: tuple[Path, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class TaggingErrors:
    kind: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class TaggingEvaluation:
    spans: Quality
    links: Quality | None
    """None if the file gives no points."""
    errors: tuple[TaggingErrors, ...]
    calibration: dict[float, tuple[int, float]]
    """By the least confidence of each band: how many points were given in it, and the share that were right."""


@dataclass(frozen=True)
class Recall:
    found: tuple[str, ...]
    missed: tuple[str, ...]

    @property
    def recall(self) -> float:
        return len(self.found) / (len(self.found) + len(self.missed))


@dataclass(frozen=True)
class WordEvaluation:
    words: int
    accuracy: float
    quality: Quality
    sure: int
    """How many of the words are sure enough for --auto."""
    sure_right: int
    joined: Quality | None
    """For joining a spelling to its formal name, or to another spelling of that. None if the key gives no such name."""


@dataclass(frozen=True)
class ClusterEvaluation:
    mean_ratio_by_k: dict[int, float]
    """The mean share of known places in the place clusters."""
    plots: tuple[Path, ...]


@dataclass(frozen=True)
class LocationEvaluation:
    hidden: int
    located: int
    median_km: float
    """A name that got no estimate counts as a guess of Tokyo."""
    tokyo_median_km: float
    within_radius: float


@dataclass(frozen=True)
class Coverage:
    queries: int
    share_before: float
    share_after: float
    new_matches: tuple[tuple[str, str], ...]
    """A random sample: the landmark, and the query."""


@dataclass(frozen=True)
class Replay:
    """What it took to get 90% of the places' mentions accepted, and joined to their formal names."""

    places: int
    mentions: int
    accepted: int
    """Less than 90% of the mentions if the queues ran out."""
    decisions: int
    keystrokes: int
