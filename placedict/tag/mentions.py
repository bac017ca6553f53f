"""Which stretches of text are places: the recogniser's answer, corrected by what the store says of a name."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from placedict.japanese.mecab import UNKNOWN_WORD, context_classes
from placedict.japanese.variants import spelling_key
from placedict.link.user_names import Trust, UserName, UserNames, as_matches
from placedict.model.features import Column, Features, features_of
from placedict.model.recogniser import Recogniser
from placedict.model.tags import Found, found_at, spans_of
from placedict.numeric.arrays import Mask, Matrix
from placedict.places.matching import builtin_matches

# The recogniser needs only this much doubt to be overruled by a list, or by a person.
_ENOUGH = {Trust.LISTED: 0.15, Trust.ACCEPTED: 0.02}
_TELLING_CONTEXT, _VOUCHED_FOR = 0.8, 0.9


class Mentioned(NamedTuple):
    found: Found
    user_name: UserName | None


def mentions_in(
    pieces: Sequence[str], recogniser: Recogniser, user_names: UserNames, *, with_builtin: bool
) -> list[Mentioned]:
    """In order, with offsets into the pieces joined by newlines."""
    keyed = spelling_key(text := "\n".join(pieces))
    known = user_names.find(text, keyed)
    # Of matches of one length, the later counts.
    matches = [as_matches(known, Trust.LISTED), builtin_matches(keyed) if with_builtin else None]
    matches.append(as_matches(known, Trust.ACCEPTED))
    features = features_of(pieces, np.vstack([one for one in matches if one is not None]), recogniser.vocabulary)
    tags = recogniser.tags(features, [len(piece) + 1 for piece in pieces])
    found = list(spans_of(tags, recogniser.threshold))
    if not known:
        return [Mentioned(one, None) for one in found]
    vouched = [
        one._replace(placeness=max(one.placeness, _VOUCHED_FOR))
        for name, start, end in known
        if (one := _vouched_for(name, start, end, tags, features))
    ]
    by_span = {(start, end): name for name, start, end in known}
    mentions = (Mentioned(one, by_span.get(one[:2])) for one in _longest([*vouched, *found], len(tags)))
    return [one for one in mentions if _is_allowed(one)]


def _vouched_for(name: UserName, start: int, end: int, tags: Matrix, features: Features) -> Found | None:
    if name.trust not in _ENOUGH or not (name.is_distinct or name.trust is Trust.ACCEPTED):
        return None
    found = found_at(tags, start, end)
    is_whole_words = features[start, Column.SHAPE] & 1 and features[end - 1, Column.SHAPE] & 2
    stands_alone = is_whole_words and not _joins(features[start - 1]) and not _joins(features[end])
    is_sure = stands_alone and (name.is_distinct or name.is_landmark)
    return found if is_sure or found.probability >= _ENOUGH[name.trust] else None


def _longest(spans: Sequence[Found], length: int) -> list[Found]:
    """Where spans overlap, the longer stays."""
    taken, kept = bytearray(length), []
    for span in sorted(spans, key=lambda one: one.start - one.end):
        if not any(taken[span.start : span.end]):
            taken[span.start : span.end] = b"\x01" * (span.end - span.start)
            kept.append(span)
    return sorted(kept)


def _is_allowed(mention: Mentioned) -> bool:
    trust = mention.user_name.trust if mention.user_name else Trust.NONE
    return trust is not Trust.REJECTED and (
        trust is not Trust.AMBIGUOUS or mention.found.probability >= _TELLING_CONTEXT
    )


def _joins(character: Features) -> bool:
    """Whether its word would make a longer name of a name beside it."""
    return chr(character[Column.CHARACTER]).isalnum() and bool(_is_nominal()[character[Column.WORD_CLASS]])


@cache
def _is_nominal() -> Mask:
    """By context id."""
    joining = [
        columns.startswith(("名詞", "接頭辞", "接尾辞")) and ",副詞可能," not in columns
        for columns in context_classes()
    ]
    joining[UNKNOWN_WORD] = True
    return np.array(joining)
