"""Learns how names are shortened and respelt, from the built-in places and their other names."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from placedict.discover import weights
from placedict.discover.shortenings import FormalNames, Likeness
from placedict.japanese.mecab import unidic
from placedict.japanese.variants import spelling_key
from placedict.places.builtin import Naming, builtin
from placedict.records import SITE_TYPES, Place
from placedict.train.disguise import respelt

# Discovery is measured on surveys of these, so it must not have learnt their names.
_UNSEEN = (None, "福井県", "富山県")
_LEAST_PROMINENCE, _RESPELT_SHARE = 2, 0.6
_LEAST_PAIRS, _LEAST_WEIGHT = 5, 0.05


def shortening_weights(held_out: Collection[str]) -> dict[str, dict[str, float]]:
    """The content of weights.json. Most changes get no weight."""
    likenesses, labels = zip(*_examples(held_out), strict=True)
    measures = np.vstack([weights.table(one.measures) for one in likenesses])
    counter = CountVectorizer(analyzer=list, min_df=_LEAST_PAIRS)
    changes = counter.fit_transform([some for one in likenesses for some in one.changes])
    model = LogisticRegression(solver="liblinear", l1_ratio=1, tol=0.01, random_state=0)
    model.fit(sparse.hstack([measures, changes]).tocsr(), np.concatenate(labels))
    of_measures, of_changes = (some.tolist() for some in np.split(model.coef_[0].round(3), [measures.shape[1]]))
    by_change = zip(counter.get_feature_names_out().tolist(), of_changes, strict=True)
    return {
        "measures": dict(zip(likenesses[0].measures, of_measures, strict=True))
        | {"intercept": round(float(model.intercept_[0]), 3)},
        "changes": {change: weight for change, weight in by_change if abs(weight) >= _LEAST_WEIGHT},
    }


def _meaning(word: str, naming: Naming, place: Place) -> set[str]:
    """秋葉原 is more than its station, but a nickname for one is a nickname for the other."""
    if naming is Naming.STEM:
        return {word}
    return {place.name, place.name.rstrip("駅市")} if naming > Naming.STEM else {place.name}


def _examples(held_out: Collection[str]) -> Iterator[tuple[Likeness, list[bool]]]:
    """A prefecture at a time, since a place is mistaken for its neighbours: 松島 and 松島水族館."""
    known, chance = builtin(), random.Random(0)
    meant: dict[str | None, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    places: dict[tuple[str | None, str], Place] = {}
    for word in sorted(known.names().difference(held_out)):
        for place, naming in known.candidates(key) if known.has_besides_towns(key := spelling_key(word)) else ():
            if place.prefecture not in _UNSEEN and (place.prominence >= _LEAST_PROMINENCE or naming > Naming.STEM):
                meant[place.prefecture][word] |= _meaning(word, naming, place)
                if word == place.name:
                    places[place.prefecture, word] = place
    characters = "".join(name for _, name in places)
    for place in places.values():
        if place.type in SITE_TYPES and chance.random() < _RESPELT_SHARE:
            meant[place.prefecture].setdefault(respelt(place, characters, chance), {place.name})
    for prefecture, words in meant.items():
        given = {word: places[prefecture, word].reading for word in words if (prefecture, word) in places}
        names = FormalNames({word: set(filter(None, [given.get(word) or unidic().reading(word)])) for word in words})
        matches = names.matches(list(words), {})
        yield names.likeness(matches), [bool(words[short] & words[long]) for short, long in matches]
