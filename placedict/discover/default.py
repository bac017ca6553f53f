"""Our own method: judge each word, join the spellings of each place, and locate it."""

from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover import groups, locate, rank, weights
from placedict.discover.candidates import Candidates
from placedict.discover.findings import Findings, Verdicts, discoveries_of, require_text
from placedict.discover.formal import Pairs
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import Shape
from placedict.discover.recognised import Recognised, recognised
from placedict.discover.vectors import search
from placedict.discover.vectors.counts import counted_vectors
from placedict.discover.vectors.space import Surroundings
from placedict.link.linker import Linker, Ranking
from placedict.model.landmark import SHIPPED_PATH, Model
from placedict.numeric.arrays import Mask
from placedict.places.region import Region
from placedict.records import DiscoverSettings
from placedict.runtime.progress import Progress
from placedict.store.vectors import Vectors

# Rare words make noisy neighbours, and searching them all would take time with the square of the vocabulary.
_COMMON_WORDS = 24_000
_WORTH_SCORING = 0.01


@dataclass(frozen=True)
class Evidence:
    """All that the corpus says of its words, before any of it is weighed."""

    candidates: Candidates
    seen: Recognised
    signals: weights.Columns
    built_in: Mask
    vectors: Vectors
    index: search.Index | None
    around: Surroundings
    seeds: int

    @classmethod
    def of(
        cls,
        corpus: CorpusIndex,
        given: Vectors | None,
        knowledge: Knowledge,
        settings: DiscoverSettings,
        progress: Progress,
    ) -> "Evidence":
        require_text(corpus, corpus.min_count)
        progress("Reading the candidates", 0, None)
        candidates = Candidates.of(corpus)
        names, seeds = candidates.names, candidates.seeds(knowledge, settings.hidden)
        vectors = given or counted_vectors(corpus)
        with ThreadPoolExecutor(1) as background:
            building = background.submit(search.Index.build, vectors.matrix)
            seen = recognised(candidates, progress, builtin=settings.builtin)
            landmark, worth_asking = np.zeros(len(names)), np.flatnonzero(seen.inside > _WORTH_SCORING)
            landmark[worth_asking] = Model(SHIPPED_PATH).scores(
                [(names[at], ()) for at in worth_asking.tolist()], progress
            )
            index = building.result()
        progress("Finding neighbours", 0, None)
        seed_names = {names[position] for position in np.flatnonzero(seeds).tolist()}
        around = Surroundings.of(names, vectors, index, seed_names, settings, _COMMON_WORDS)
        nearby = around.mean_of_neighbours(seen.whole, len(vectors.words))
        built_in = rank.built_in_among(candidates) if settings.builtin else np.zeros(len(names), dtype=bool)
        signals = rank.signals_of(candidates, seen, around, nearby, landmark, built_in)
        return cls(candidates, seen, signals, built_in, vectors, index, around, len(seed_names))

    def rankings(self, linker: Linker, places: list[int]) -> dict[str, Ranking]:
        is_site = 2 * self.seen.site[places] > self.seen.inside[places]
        return locate.rankings_of(linker, [self.candidates.names[at] for at in places], is_site.tolist())

    def pairs(
        self,
        places: list[int],
        rankings: Mapping[str, Ranking],
        knowledge: Knowledge,
        region: Region | None,
        *,
        builtin: bool,
    ) -> Pairs:
        sites = self.seen.site[places]
        return Pairs.of(self.candidates, self.vectors, places, sites, rankings, knowledge, region, builtin=builtin)


def default(
    evidence: Evidence, linker: Linker, knowledge: Knowledge, settings: DiscoverSettings, progress: Progress
) -> Findings:
    candidates, names = evidence.candidates, evidence.candidates.names
    scores = rank.place_scores(evidence.signals, candidates, knowledge)
    progress("Joining spellings and locating places", 0, None)
    is_place = np.round(scores, 4) >= rank.THRESHOLD
    places = np.flatnonzero(is_place | candidates.among(knowledge.accepted)).tolist()
    rankings = evidence.rankings(linker, places)
    pairs = evidence.pairs(places, rankings, knowledge, linker.region, builtin=settings.builtin)
    suggestions = groups.suggestions(
        pairs, weights.chances(weights.SAME_PLACE, pairs.alike), weights.chances(weights.FORMAL_NAME, pairs.fuller)
    )
    formal = {word: one.formal for word, one in suggestions.items() if one.formal}
    unranked = sorted(set(formal.values()) - rankings.keys())
    rankings |= locate.rankings_of(linker, unranked, [True] * len(unranked))
    # Places come first, by how often their open spellings are used. The doubtful follow, by their scores.
    uses, settled = Counter[str](), knowledge.listed | knowledge.accepted
    for position, count in zip(places, candidates.uses[places].tolist(), strict=True):
        uses[formal.get(names[position], names[position])] += count * (names[position] not in settled)
    priorities = np.where(is_place, [uses[formal.get(name, name)] for name in names], scores - 1)
    verdicts = Verdicts(
        scores,
        priorities,
        rank.THRESHOLD,
        rank.SURE_THRESHOLD,
        evidence.built_in | candidates.shaped(Shape.UNIDIC_PLACE),
        suggestions,
        locate.locate(candidates, places, rankings, formal),
    )
    found = discoveries_of(names, evidence.vectors, evidence.around, verdicts)
    return Findings(found, evidence.vectors, evidence.index, evidence.seeds, linker.region and str(linker.region))
