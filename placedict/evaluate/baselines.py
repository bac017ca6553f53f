"""The three baselines of the published landmark method. Each is fitted on the training names alone."""

import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline

from placedict.japanese.mecab import unidic
from placedict.numeric import metrics
from placedict.numeric.arrays import Mask
from placedict.records import Example


def frequency_filter(train: Sequence[Example], train_counts: Sequence[int], test_counts: Sequence[int]) -> Mask:
    """A landmark is whatever is rarer than a threshold."""
    threshold = metrics.best_f1([one.label for one in train], -np.array(train_counts))[1]
    return -np.array(test_counts) >= threshold


def suffix_match(train: Sequence[Example], test: Sequence[Example]) -> Mask:
    """A landmark is whatever ends in a word that often ends landmarks. How often is tuned for F1."""
    endings = [_ending(one.name) for one in train]
    counts = Counter(ending for ending, one in zip(endings, train, strict=True) if one.label and ending)
    threshold = metrics.best_f1([one.label for one in train], [counts[ending] for ending in endings])[1]
    return np.array([counts[_ending(one.name)] >= max(threshold, 1) for one in test])


def averaged_embeddings(train: Sequence[Example], test: Sequence[Example]) -> Mask:
    """fastText's classifier: the mean of learnt vectors for MeCab's tokens and their pairs, then a linear layer."""
    means = TfidfVectorizer(
        analyzer=_tokens_and_pairs, use_idf=False, norm="l1", min_df=1 + (len(train) > 5_000), dtype=np.float32
    )
    network = MLPClassifier(
        (10,), "identity", learning_rate_init=0.01, batch_size=max(8, len(train) // 200), max_iter=5, random_state=0
    )
    with warnings.catch_warnings(action="ignore"):  # Five epochs is fastText's default, converged or not.
        fitted = make_pipeline(means, network).fit([one.name for one in train], [one.label for one in train])
    return np.asarray(fitted.predict([one.name for one in test]), dtype=bool)


def _ending(name: str) -> str:
    tokens = unidic().surfaces(name)
    return tokens[-1] if len(tokens) > 1 else ""


def _tokens_and_pairs(name: str) -> list[str]:
    tokens = [*unidic().surfaces(name), "</s>"]
    return [*tokens, *map(" ".join, pairwise(tokens))]
