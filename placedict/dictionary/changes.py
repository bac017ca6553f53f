"""What damage is. Export, review, `diff` and `lint` all judge a pair of parses here.

Damage is a change for the worse anywhere in the sentence, under an entry or beside it: a word is cut, is read
differently, turns from an ordinary word into a name, or can no longer be searched for.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from placedict.dictionary.uses import is_mostly_a_place
from placedict.japanese.mecab import Token
from placedict.japanese.text import HIRAGANA, KATAKANA, normalise

Splits = Mapping[str, Sequence[str]]
"""For a search engine, the terms that each entry is indexed as."""

_KANA_SCRAP = re.compile(f"[{HIRAGANA}ー]{{1,3}}")
_TWO_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]{{2}}")


class Harm(StrEnum):
    CUT = "cuts"
    HIDDEN = "hides"
    RETAGGED = "retags"
    MISREAD = "misreads"


class EntryMatch(NamedTuple):
    """One match of a user entry, with all that changed around it."""

    token: Token
    before: Sequence[Token]
    after: Sequence[Token]
    harm: Harm | None
    harmed: Token | None
    """The word of the earlier parse that suffered."""

    @property
    def damage(self) -> str | None:
        if self.harm is Harm.RETAGGED:
            return "retags an ordinary word"
        return self.harmed and f"{self.harm} {self.harmed.surface}"


def entry_matches(
    before: Sequence[Token], after: Sequence[Token], entries: Container[str], splits: Splits | None = None
) -> Iterator[EntryMatch]:
    for old, new in _stretches(before, after):
        fired = [token for token in new if token.surface in entries]
        harms: dict[Token, list[tuple[Harm, Token]]] = {token: [] for token in fired}
        for word in old if fired else ():
            if harm := _harm(word, _over(new, word), fired, splits):
                nearest = min(fired, key=lambda entry: max(entry.start - word.end, word.start - entry.end, -1))
                harms[nearest].append((harm, word))
        for token, found in harms.items():
            harm, harmed = min(found, key=lambda pair: list(Harm).index(pair[0]), default=(None, None))
            shown = [token, harmed or token]
            start, end = min(one.start for one in shown), max(one.end for one in shown)
            was = [word for word in old if word.start < end and start < word.end] or [token]
            now = [word for word in new if word.start < was[-1].end and was[0].start < word.end]
            yield EntryMatch(token, was, now, harm, harmed)


def terms(token: Token, splits: Splits | None) -> list[Token]:
    """An entry's parts, as a search engine indexes them."""
    found, start = [], token.start
    for part in (splits or {}).get(token.surface, (token.surface,)):
        found.append(token._replace(start=start, surface=part))
        start += len(part)
    return found


def is_guess(word: Token) -> bool:
    """How an analyser gets through text that it has no word for: unknown runs, and scraps of hiragana."""
    return word.unknown or _KANA_SCRAP.fullmatch(word.surface) is not None


def _stretches(before: Sequence[Token], after: Sequence[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """What each parse has between two tokens that they share."""
    shared = set(before).intersection(after)
    stretches: list[tuple[list[Token], list[Token]]] = [([], []) for _ in range(len(shared) + 1)]
    for side, tokens in enumerate((before, after)):
        number = 0
        for token in tokens:
            if token in shared:
                number += 1
            else:
                stretches[number][side].append(token)
    return (pair for pair in stretches if pair[1])


def _over(tokens: Sequence[Token], word: Token) -> list[Token]:
    return [token for token in tokens if token.start < word.end and word.start < token.end]


def _harm(word: Token, now: Sequence[Token], fired: Sequence[Token], splits: Splits | None) -> Harm | None:
    """What became of one word, which the tokens `now` overlap."""
    if len(now) > 1:
        pieces = [part for token in now for part in terms(token, splits)]
        return None if _is_corrected(word, now, fired) or len(_over(pieces, word)) == 1 else Harm.CUT
    if not now:
        return None
    token = now[0]
    if splits is not None:
        return _harm_to_search(word, _over(terms(token, splits), word))
    if token.surface != word.surface:
        # Taken into an entry, which is the point; or joined to a neighbour, which may change how it sounds.
        return None if token in fired or _sounds_within(word, token) else Harm.MISREAD
    if token in fired:
        if token.is_proper and not (word.is_proper or word.unknown or is_mostly_a_place(word.surface)):
            return Harm.RETAGGED
        return Harm.MISREAD if word.sound and not token.sound else None
    return None if _sounds_within(word, token) else Harm.MISREAD


def _is_corrected(word: Token, now: Sequence[Token], fired: Sequence[Token]) -> bool:
    """A word that reaches over an entry's edge was itself the mistake if better words have taken its place.

    Two names are better than any word (紀北町 + 長島 for 町長), and any word is better than a guess.
    """
    entries = [token for token in now if token in fired]
    if not entries or any(word.start <= entry.start and entry.end <= word.end for entry in entries):
        return False
    rest = [token for token in now if token not in fired]
    if is_guess(word):
        return not any(token.unknown for token in rest)
    return all(token.is_place and len(token.surface) > 1 for token in rest)


def _harm_to_search(word: Token, indexed: Sequence[Token]) -> Harm | None:
    if len(indexed) > 1:
        return None if is_guess(word) else Harm.CUT
    return Harm.HIDDEN if indexed and indexed[0].surface != word.surface and is_search_term(word) else None


def is_search_term(word: Token) -> bool:
    """A word that somebody might look for."""
    is_accident = _TWO_KANA.fullmatch(normalise(word.surface)) and not word.is_proper
    return len(word.surface) > 1 and word.features.startswith("名詞") and not is_accident


def _sounds_within(word: Token, token: Token) -> bool:
    return is_guess(word) or not word.sound or word.sound in (token.sound or "")
