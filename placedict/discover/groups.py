"""Joining the spellings of each place, and choosing the formal name among them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from placedict.discover.formal import Pairs
from placedict.numeric.arrays import Floats

MAX_CHOICES = 5
# Where precision and recall on the labelled words balance.
_SAME_PLACE = 0.35
# What stands for the chance of two names that are too unlike to have been paired.
_UNPAIRED = 0.2
# A fuller spelling does no harm even if it is not the formal name, but a rare one may have a stray word stuck to it.
_FORMAL, _FORMAL_IF_RARE = 0.1, 0.25


class Suggestion(NamedTuple):
    formal: str | None
    """None when no choice is likely enough."""
    choices: list[str]
    """Best first."""


def suggestions(found: Pairs, same: Floats, formal: Floats) -> dict[str, Suggestion]:
    """`same` and `formal` are for each pair: how likely they are one place, and that the name is its formal name."""
    chances: dict[str, dict[str, float]] = defaultdict(dict)
    formality: dict[str, dict[str, float]] = defaultdict(dict)
    for (word, name), chance, certain, is_formal in zip(found.pairs, same, found.certain, formal, strict=True):
        formality[word][name] = is_formal
        if name in found.uses or name in found.known:
            chances[word][name] = chances[name][word] = max(chance, certain, chances[word].get(name, 0))
    groups, suggested = _groups(chances, found), {}
    for word, names in list(formality.items()):
        head = _head(groups.get(word, [word]), found, formality)
        first = [head] * (head != word)
        ranked = sorted(names, key=lambda name: (-names[name] - chances[word].get(name, 0), name))
        suggested[word] = Suggestion(next(iter(first), None), list(dict.fromkeys(first + ranked))[:MAX_CHOICES])
    return suggested


def _groups(chances: Mapping[str, Mapping[str, float]], found: Pairs) -> dict[str, list[str]]:
    """The surest pair first. Its groups join if their other pairs agree, and never if both have a known place."""
    groups = {name: [name] for name in chances}
    likely = ((-chance, word, name) for word in chances for name, chance in chances[word].items() if word < name)
    for _, word, name in sorted(pair for pair in likely if -pair[0] >= _SAME_PLACE):
        ones, others = groups[word], groups[name]
        if ones is others or not (found.known.isdisjoint(ones) or found.known.isdisjoint(others)):
            continue
        votes = [
            (chances[one].get(other, _UNPAIRED), _weight(one, found) * _weight(other, found))
            for one in ones
            for other in others
        ]
        if sum((chance - _SAME_PLACE) * weight for chance, weight in votes) >= 0:
            ones += others
            groups |= dict.fromkeys(others, ones)
    return groups


def _head(group: Sequence[str], found: Pairs, formality: Mapping[str, Mapping[str, float]]) -> str:
    """The known name, else the one that is likely to be the formal name of the rest, else the most used."""
    if known := found.known.intersection(group):
        return min(known)
    votes: dict[str, float] = defaultdict(float)
    for word in group:
        for name, chance in formality[word].items():
            if name in group or not (name in found.uses or name in found.known):
                votes[name] += chance * _weight(word, found)
    total = sum(_weight(word, found) for word in group)
    shares = {name: vote / (total - _weight(name, found) * (name in group)) for name, vote in votes.items()}
    if likely := [name for name, share in shares.items() if share >= (_FORMAL if name in group else _FORMAL_IF_RARE)]:
        return max(likely, key=shares.__getitem__)
    return max(group, key=lambda word: (found.uses[word], len(word), word))


def _weight(name: str, found: Pairs) -> float:
    """A much used spelling says more about its place than a slip does."""
    return math.sqrt(1 + found.uses.get(name, 0))
