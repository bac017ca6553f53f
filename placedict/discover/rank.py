"""Whether each word is a place: the recogniser's view and the corpus's own evidence, weighed by a fitted model."""

import numpy as np

from placedict.corpus.index import BOUNDARY, RADIUS
from placedict.discover import weights
from placedict.discover.candidates import Candidates
from placedict.discover.contexts import used_like_a_place
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import Shape
from placedict.discover.recognised import Recognised
from placedict.discover.vectors.space import Surroundings
from placedict.japanese.variants import spelling_key
from placedict.model.recogniser import shipped_recogniser
from placedict.numeric.arrays import Floats, Mask
from placedict.numeric.learning import correction, logit, sigmoid
from placedict.places.builtin import Naming, builtin

THRESHOLD, SURE_THRESHOLD = 0.5, 0.97
_CAUTION = 8.0
_USES_FOR_COMPANY = 20


def built_in_among(candidates: Candidates) -> Mask:
    """Towns, stems and nicknames that are also words do not count, since so many ordinary words are those."""
    keys = map(spelling_key, candidates.names)
    found = (builtin().likeliest_kind(key) if builtin().has_besides_towns(key) else None for key in keys)
    return np.array(
        [bool(one and one.naming not in (Naming.STEM, Naming.ORDINARY_NICKNAME)) for one in found], dtype=bool
    )


def signals_of(
    candidates: Candidates, seen: Recognised, around: Surroundings, nearby: Floats, landmark: Floats, built_in: Mask
) -> weights.Columns:
    """Evidence that is missing counts for nothing. A word's own listing in the user's files is not a signal."""
    uses = candidates.uses
    nearby = np.where(np.isnan(nearby), seen.whole / 2, nearby)
    framed = np.array([candidates.index.framed_counts.get(name, 0) for name in candidates.names])
    used = used_like_a_place(candidates, seen.whole)
    # The recogniser has little to go on in a nickname that it has never met, so its use must say more.
    is_unheard = ~shipped_recogniser().vocabulary.has(candidates.names)
    return {
        "recognised": seen.whole,
        "recognised_at_best": seen.best,
        "recognised_alone": seen.alone,
        "inside_a_name": seen.inside,
        "as_a_site": seen.site,
        "neighbours_recognised": nearby,
        "neighbour_ratio": np.nan_to_num(around.neighbour_ratio),
        "cluster_ratio": np.nan_to_num(around.cluster_ratio),
        "co_words_recognised": _company(candidates, seen.whole),
        "used_like_a_place": used,
        "used_like_a_place_if_new": used * is_unheard * candidates.shaped(Shape.NEW_WORD),
        "landmark": landmark,
        "unheard": is_unheard,
        "uses": np.log(np.clip(uses, 1, 60)) / 3,
        "ending": candidates.name_parts.ending_evidence(seen.whole) / 3,
        "ends_other_names": candidates.name_parts.genericness(),
        "length": np.log([len(name) for name in candidates.names]),
        # A mined string that MeCab mostly declined to use is a stretch of grammar.
        "broken_off": np.clip((framed - uses) / np.maximum(framed, 1), 0, 1),
        "built_in": built_in,
        **{f"shape_{shape.name.lower()}": candidates.shaped(shape) for shape in Shape},
    }


def place_scores(signals: weights.Columns, candidates: Candidates, knowledge: Knowledge) -> Floats:
    """The user's decisions move the scores of the words that are like those decided."""
    prior, table, accepted = (
        logit(weights.chances(weights.PLACE, signals)),
        weights.table(signals),
        candidates.among(knowledge.accepted),
    )
    decided = accepted | candidates.among(knowledge.rejected)
    return sigmoid(
        prior + table @ correction(table[decided], prior[decided], accepted[decided].astype(float), _CAUTION)
    )


def _company(candidates: Candidates, placeness: Floats) -> Floats:
    """The share of a word's uses that have another place close by."""
    by_word = np.zeros(len(candidates.index.words))
    by_word[candidates.numbers] = placeness
    by_word[BOUNDARY] = 0
    windows, uses = candidates.index.windows_of(candidates.numbers, _USES_FOR_COMPANY)
    near = (by_word.astype(np.float32)[windows] * (windows != windows[:, [RADIUS]])).max(axis=1, initial=0)
    return np.asarray(np.bincount(np.repeat(np.arange(len(uses)), uses), near, len(uses)) / np.maximum(uses, 1))
