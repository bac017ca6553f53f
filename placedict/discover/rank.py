"""The default ranking: surrounding words, both ratios, the landmark score and a name's make-up, weighed together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover.contexts import ContextModel
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import NameParts, Shape
from placedict.numeric.arrays import Floats, Ids, Mask
from placedict.numeric.learning import correction, logit, sigmoid

THRESHOLD, SURE_THRESHOLD = 0.5, 0.97

# Where the weights start, set on fixtures/discovery/words.tsv and on planted nicknames.
# The user's decisions move them.
SHAPE_WEIGHTS = {
    Shape.UNIDIC_PLACE: 2.0,
    Shape.UNIDIC_PERSON: -3.5,
    Shape.UNIDIC_PROPER: -2.8,
    Shape.COMMON_WORD: -6.5,
    Shape.NEW_WORD: -1.0,
    Shape.WITH_PLACE: -1.7,
    Shape.WITH_PROPER: -2.0,
    Shape.COMMON_PHRASE: -1.2,
    Shape.LATIN: -2.6,
    Shape.FRAGMENT: -6.5,
}
WEIGHTS = {
    "context": 0.5,
    "context_if_new_word": 0.7,
    "neighbours_contexts": 1.7,
    "neighbours_if_new_word": 2.3,
    "neighbour_ratio": 0.7,
    "cluster_ratio": 1.3,
    "landmark": 2.2,
    "landmark_if_name": 1.7,
    "ending": 0.7,
    "place_ending": 2.3,
    "place_ending_if_phrase": 1.2,
    "also_a_place": 1.5,
    "also_a_place_if_common": 3.0,
    "ends_other_names": -1.4,
    "description": -6.5,
    "few_uses": -1.1,
    "broken_off": -3.0,
    "formal_name": 2.0,
}
PRIOR = np.array([*WEIGHTS.values(), *(SHAPE_WEIGHTS[shape] for shape in Shape)])

_ALREADY_KNOWN = 0.9
_CAUTION = 8.0
_ENOUGH_SEEDS = 50
_LANDMARK_LIKE, _SURE_LANDMARK = 0.5, 0.9
_FREQUENT = 200
_NAMES = (Shape.WITH_PLACE, Shape.WITH_PROPER, Shape.COMMON_PHRASE, Shape.UNIDIC_PROPER, Shape.LATIN)
_ORDINARY = (Shape.COMMON_WORD, Shape.UNIDIC_PERSON, Shape.COMMON_PHRASE, Shape.FRAGMENT)
_NOUN, _PLACE, _PERSON, _NAME, _NUMBER = range(1, 6)
_CLASSES = {
    **dict.fromkeys(Shape, _NOUN),
    **dict.fromkeys((Shape.UNIDIC_PLACE, Shape.WITH_PLACE), _PLACE),
    **dict.fromkeys((Shape.UNIDIC_PROPER, Shape.NEW_WORD, Shape.LATIN, Shape.WITH_PROPER), _NAME),
    Shape.UNIDIC_PERSON: _PERSON,
    Shape.FRAGMENT: _NUMBER,
}


@dataclass(frozen=True)
class Candidates:
    """The nouns of a corpus that are common enough to judge."""

    index: CorpusIndex
    numbers: Ids
    names: Sequence[str]
    name_parts: NameParts

    @classmethod
    def of(cls, index: CorpusIndex) -> "Candidates":
        common = np.flatnonzero(index.common).tolist()
        numbers = [number for number in common if len(index.words[number]) <= 40 and not index.words[number].isdigit()]
        names = [index.words[number] for number in numbers]
        return cls(index, np.array(numbers, dtype=np.int64), names, NameParts(names))

    def among(self, names: set[str]) -> Mask:
        return np.array([name in names for name in self.names], dtype=bool)

    def shaped(self, *shapes: Shape) -> Mask:
        return np.isin(self.name_parts.shapes, shapes)


def seeds_among(candidates: Candidates, knowledge: Knowledge) -> Mask:
    """Known places that are nothing else: the town 本 would teach the model about books."""
    plainly_a_place = candidates.shaped(Shape.UNIDIC_PLACE, Shape.WITH_PLACE) & np.array(
        [len(name) > 1 for name in candidates.names], dtype=bool
    )
    seeds: Mask = (candidates.among(knowledge.places) & plainly_a_place) | candidates.among(knowledge.accepted)
    if seeds.sum() < _ENOUGH_SEEDS:
        seeds |= (
            plainly_a_place
            & candidates.shaped(Shape.UNIDIC_PLACE)
            & ~candidates.among(knowledge.rejected | knowledge.ambiguous)
        )
    return seeds


def context_logits(candidates: Candidates, seeds: Mask, landmark: Floats, knowledge: Knowledge) -> Floats:
    """Unlisted does not mean negative. Only ordinary words are, less those that a first round finds place-like."""
    index, numbers = candidates.index, candidates.numbers
    classes = index.nominal * np.int64(_NOUN)
    classes[numbers] = np.array([_CLASSES[shape] for shape in Shape])[candidates.name_parts.shapes]
    classes[numbers[candidates.shaped(Shape.COMMON_WORD) & (index.counts[numbers] >= _FREQUENT)]] = 0
    model, rejected = ContextModel(index, numbers, classes), candidates.among(knowledge.rejected)
    ordinary = candidates.shaped(*_ORDINARY) & ~candidates.among(knowledge.places | knowledge.ambiguous)
    ordinary &= landmark < _LANDMARK_LIKE
    first = model.logits(seeds, ordinary | rejected)
    # Gazetteers list areas. Venues are talked of in other words, so likely ones join the examples.
    venues = candidates.shaped(Shape.WITH_PLACE, Shape.WITH_PROPER) & (landmark > _SURE_LANDMARK) & (first > -2)
    positive = seeds | ((venues | (candidates.shaped(Shape.UNIDIC_PLACE, Shape.WITH_PLACE) & (first > 0))) & ~rejected)
    negative = (
        rejected
        | (ordinary & (first < 1))
        | ((first < -2) & (landmark < _LANDMARK_LIKE) & ~candidates.among(knowledge.places))
    )
    return model.logits(positive, negative & ~positive)


def signals_of(
    candidates: Candidates,
    context: Floats,
    neighbours_contexts: Floats,
    neighbour_ratio: Floats,
    cluster_ratio: Floats,
    landmark: Floats,
) -> Floats:
    """A row for each candidate, in the order of PRIOR. Evidence that is missing counts for nothing."""
    context = np.clip(context, -6, 5)
    # The make-up of a nickname says nothing, and that of a surname may mislead, so their use must say more.
    new_word = candidates.shaped(Shape.NEW_WORD, Shape.UNIDIC_PERSON)
    nearby = np.where(np.isnan(neighbours_contexts), sigmoid(context) / 2, neighbours_contexts)
    phrase, place_ending = candidates.shaped(Shape.COMMON_PHRASE), candidates.name_parts.has_place_ending()
    also_a_place = candidates.name_parts.is_also_a_place()
    uses = candidates.index.counts[candidates.numbers]
    framed = np.array([candidates.index.framed_counts.get(name, 0) for name in candidates.names])
    columns = {
        "context": context,
        "context_if_new_word": context * new_word,
        # Words for kinds of place lie among places, so for a phrase of common words its neighbours show nothing.
        "neighbours_contexts": nearby * ~phrase,
        "neighbours_if_new_word": nearby * (new_word | candidates.shaped(Shape.UNIDIC_PROPER, Shape.LATIN)),
        "neighbour_ratio": np.nan_to_num(neighbour_ratio) * ~phrase,
        "cluster_ratio": np.nan_to_num(cluster_ratio) * ~phrase,
        "landmark": landmark,
        "landmark_if_name": landmark * candidates.shaped(*_NAMES),
        "ending": candidates.name_parts.ending_evidence(sigmoid(context)),
        "place_ending": place_ending & ~phrase,
        "place_ending_if_phrase": place_ending & phrase,
        "also_a_place": also_a_place,
        "also_a_place_if_common": also_a_place & candidates.shaped(Shape.COMMON_WORD),
        "description": candidates.name_parts.is_a_description(),
        "ends_other_names": candidates.name_parts.genericness(),
        "few_uses": 3 / np.maximum(uses, 3),
        # A mined string that MeCab mostly declined to use is a stretch of grammar.
        "broken_off": np.clip((framed - uses) / np.maximum(framed, 1), 0, 1),
        "formal_name": np.zeros(len(uses)),
    }
    return np.column_stack([*(columns[name] for name in WEIGHTS), np.eye(len(Shape))[candidates.name_parts.shapes]])


def with_formal_names(signals: Floats, confidences: Sequence[float]) -> Floats:
    """That a word shortens the name of a place, and is used like that place, is evidence too."""
    signals = signals.copy()
    signals[:, list(WEIGHTS).index("formal_name")] = confidences
    return signals


def place_scores(signals: Floats, candidates: Candidates, knowledge: Knowledge) -> Floats:
    prior, accepted = signals @ PRIOR, candidates.among(knowledge.accepted)
    decided = accepted | candidates.among(knowledge.rejected)
    return sigmoid(
        prior + signals @ correction(signals[decided], prior[decided], accepted[decided].astype(float), _CAUTION)
    )


def priorities(scores: Floats, candidates: Candidates) -> Floats:
    """Of the sure names the most used come first, but not 日本 and 沖縄, which MeCab reads already."""
    capped = np.minimum(scores, np.where(candidates.shaped(Shape.UNIDIC_PLACE), _ALREADY_KNOWN, SURE_THRESHOLD))
    uses = np.maximum(candidates.index.counts[candidates.numbers], 1)
    return np.asarray(logit(capped) + np.log(uses) * (capped == SURE_THRESHOLD))
