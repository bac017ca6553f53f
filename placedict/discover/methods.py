"""The ways of finding places: our default, and the published method's two tests."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover import aliases, locate, rank
from placedict.discover.anchors import Estimate
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import Shape
from placedict.discover.vectors import embed, search
from placedict.discover.vectors.space import Surroundings
from placedict.errors import TooLittleTextError
from placedict.japanese.mecab import unidic
from placedict.japanese.text import MAX_NAME_LENGTH
from placedict.model.landmark import SHIPPED_PATH, Model
from placedict.numeric.arrays import Floats
from placedict.numeric.learning import logit, sigmoid
from placedict.records import LIKELY_PLACE, DiscoverSettings, Discovery, Method
from placedict.runtime.progress import Progress
from placedict.store.vectors import Vectors

MIN_SEEDS, MIN_WORDS = 8, 2_000
# Rare words make noisy neighbours, and searching them all would take time with the square of the vocabulary.
_COMMON_WORDS = 24_000
_REVIEW_DIMENSIONS = 64
# The score has already used the signals, so review learns more from a name's vector.
_SIGNAL_SCALE, _VECTOR_SCALE = 0.4, 2.0


@dataclass(frozen=True)
class Findings:
    discoveries: list[Discovery]
    vectors: Vectors
    index: search.Index | None
    seeds: int


@dataclass(frozen=True)
class _Verdicts:
    scores: Floats
    priorities: Floats
    threshold: float
    sure_threshold: float = math.inf
    signals: Floats | None = None
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    locations: Mapping[str, Estimate] = field(default_factory=dict)


def published(
    corpus: CorpusIndex | None,
    given: Vectors | None,
    knowledge: Knowledge,
    settings: DiscoverSettings,
    min_count: int,
    progress: Progress,
) -> Findings:
    if given is None:
        assert corpus is not None
        _require_text(corpus, MIN_SEEDS, min_count)
    vectors = given or embed.train_vectors(corpus, embed.PUBLISHED, min_count, progress, repeatable=settings.repeatable)  # type: ignore[arg-type]
    names = [word for word in vectors.words if len(word) <= MAX_NAME_LENGTH and any(map(str.isalpha, word))]
    places = knowledge.places.intersection(names)
    if not knowledge.listed:
        single = (
            (name, unidic().tokens(name))
            for name in names
            if name not in knowledge.rejected and name not in settings.hidden
        )
        places |= {name for name, tokens in single if len(tokens) == 1 and tokens[0].is_place}
    if not places:
        raise TooLittleTextError(
            "No known place has a vector. Ingest a gazetteer of the places that the text is about."
        )
    progress("Finding neighbours", 0, None)
    index = search.Index.build(vectors.matrix)
    around = Surroundings.of(names, vectors, index, places, settings)
    scores = np.nan_to_num(around.cluster_ratio if settings.method is Method.CLUSTERS else around.neighbour_ratio)
    return Findings(
        _discoveries(names, vectors, around, _Verdicts(scores, logit(scores), settings.ratio_threshold)),
        vectors,
        index,
        len(places),
    )


def default(
    corpus: CorpusIndex,
    given: Vectors | None,
    knowledge: Knowledge,
    settings: DiscoverSettings,
    progress: Progress,
) -> Findings:
    progress("Reading the candidates", 0, None)
    min_count = corpus.min_count
    candidates = rank.Candidates.of(corpus)
    names, seeds = candidates.names, rank.seeds_among(candidates, knowledge)
    _require_text(corpus, int(seeds.sum()), min_count)
    vectors = given or embed.train_vectors(corpus, embed.QUICK, min_count, progress, repeatable=settings.repeatable)
    with ThreadPoolExecutor(1) as background:
        building = background.submit(search.Index.build, vectors.matrix)
        landmark, worth_asking = np.zeros(len(names)), np.flatnonzero(~candidates.shaped(Shape.COMMON_WORD))
        landmark[worth_asking] = Model(SHIPPED_PATH).scores([(names[at], ()) for at in worth_asking.tolist()], progress)
        progress("Learning from the surrounding words", 0, None)
        context = rank.context_logits(candidates, seeds, landmark, knowledge)
        index = building.result()
    progress("Finding neighbours", 0, None)
    seed_names = {names[position] for position in np.flatnonzero(seeds).tolist()}
    around = Surroundings.of(names, vectors, index, seed_names, settings, _COMMON_WORDS)
    nearby = around.mean_of_neighbours(sigmoid(context), len(vectors.words))
    signals = rank.signals_of(candidates, context, nearby, around.neighbour_ratio, around.cluster_ratio, landmark)
    progress("Suggesting formal names and locations", 0, None)
    suggestions = aliases.suggest(candidates, rank.place_scores(signals, candidates, knowledge), knowledge)
    signals = rank.with_formal_names(
        signals, [suggestions[name].confidence if name in suggestions else 0 for name in names]
    )
    scores = rank.place_scores(signals, candidates, knowledge)
    formal = {name: suggestion.names for name, suggestion in suggestions.items()}
    places = np.flatnonzero((scores >= rank.THRESHOLD) | seeds).tolist()
    neighbours = {names[position]: _words(vectors, around.neighbours[position].tolist()) for position in places}
    located = locate.locate(candidates, places, knowledge.entries, formal, neighbours)
    verdicts = _Verdicts(
        scores, rank.priorities(scores, candidates), rank.THRESHOLD, rank.SURE_THRESHOLD, signals, formal, located
    )
    return Findings(_discoveries(names, vectors, around, verdicts), vectors, index, int(seeds.sum()))


def _require_text(corpus: CorpusIndex, seeds: int, min_count: int) -> None:
    words = int(corpus.counts[1:][corpus.counts[1:] >= min_count].sum())
    if words < MIN_WORDS or seeds < MIN_SEEDS:
        raise TooLittleTextError(
            f"The corpus is too small to learn from. Without repeats it needs {MIN_WORDS:,} words and "
            f"{MIN_SEEDS} known places, each used {min_count} times or more; it has {words:,} words. "
            "Add more text: a few megabytes work well."
        )


def _words(vectors: Vectors, rows: Sequence[int]) -> list[str]:
    return [vectors.words[row] for row in rows if row >= 0]


def _discoveries(names: Sequence[str], vectors: Vectors, around: Surroundings, verdicts: _Verdicts) -> list[Discovery]:
    scores = np.round(verdicts.scores, 4).tolist()
    neighbour_ratios, cluster_ratios = (
        [None if math.isnan(ratio) else ratio for ratio in np.round(values, 4).tolist()]
        for values in (around.neighbour_ratio, around.cluster_ratio)
    )
    clusters, neighbours = around.cluster.tolist(), around.neighbours.tolist()

    def signals(position: int) -> bytes:
        if scores[position] < LIKELY_PLACE / 10:
            return b""
        row = around.rows[position]
        own = np.ones(1) if verdicts.signals is None else verdicts.signals[position].clip(-2, 2)
        vector = vectors.matrix[row, :_REVIEW_DIMENSIONS] * (row >= 0)
        return np.concatenate([_SIGNAL_SCALE * own, _VECTOR_SCALE * vector]).astype("<f2").tobytes()

    return [
        Discovery(
            name,
            scores[position],
            scores[position] >= verdicts.threshold,
            scores[position] >= verdicts.sure_threshold,
            neighbour_ratios[position],
            cluster_ratios[position],
            clusters[position] if clusters[position] >= 0 else None,
            verdicts.aliases.get(name, ()),
            verdicts.locations.get(name),
            round(float(verdicts.priorities[position]), 4),
            _words(vectors, neighbours[position]),
            signals(position),
        )
        for position, name in enumerate(names)
    ]
