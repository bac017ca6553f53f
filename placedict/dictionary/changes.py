"""How two parses of one text differ, and which entry is behind each difference."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from placedict.japanese.mecab import Token
from placedict.japanese.text import HIRAGANA

# MeCab's short pieces of a hiragana nickname are accidents, and cutting across one loses nothing.
_ACCIDENTAL = re.compile(f"[{HIRAGANA}ー]{{1,3}}")


class EntryMatch(NamedTuple):
    """One match of a user entry."""

    token: Token
    replaced: Sequence[Token]
    """The tokens of the earlier parse that it overlaps."""
    cut_word: Token | None
    """The word that it cut in two, if any."""


def entry_matches(before: Sequence[Token], after: Sequence[Token], entries: Container[str]) -> list[EntryMatch]:
    earlier = set(before)
    fired = [token for token in after if token.surface in entries and token not in earlier]
    # Where two entries meet, as 横浜市 and 港北区 do, the boundary is right even if it is new.
    joints = {token.start for token in fired} & {token.end for token in fired}
    result = []
    for token in fired:
        replaced = [old for old in before if old.start < token.end and token.start < old.end]
        edges = {token.start, token.end} - joints
        cut = (old for old in replaced if any(old.start < edge < old.end for edge in edges))
        result.append(
            EntryMatch(token, replaced, next((old for old in cut if not _ACCIDENTAL.fullmatch(old.surface)), None))
        )
    return result
