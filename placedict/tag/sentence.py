"""The places in one text, given the store's names that occur in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from placedict.japanese.endings import ADMINISTRATIVE, ENDINGS, WEAK_ENDINGS
from placedict.japanese.mecab import unidic
from placedict.japanese.text import HIRAGANA, KATAKANA
from placedict.records import NameRecord
from placedict.tag import grammar as g

_NOUN_RUN = re.compile(f"[^{g.OTHER}]+")
_NAME_LIKE = re.compile(f"[{g.NAMES}]|..")
_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")
_KATAKANA_OR_LATIN = re.compile(f"[{KATAKANA}]{{2}}|[A-Za-z0-9]{{2}}")
_KATAKANA = re.compile(f"[{KATAKANA}]+")
_MAX_TOKENS_BEFORE_ENDING = 4
_MAX_TOKENS = 24


class Standing(Enum):
    """How far a name of the store may be trusted."""

    ACCEPTED = auto()
    """By a person, by --auto, or as a listed alias. It may cut across MeCab's reading of kana."""
    LISTED = auto()
    NEEDS_CONTEXT = auto()
    BARRED = auto()


class Match(NamedTuple):
    start: int
    end: int
    standing: Standing
    record: NameRecord


class Sentence:
    def __init__(self, text: str, matches: Sequence[Match]) -> None:
        fields = unidic().fields(text)
        self._text, self._words = text, fields[::3]
        self._classes = list(map(g.token_classes().__getitem__, fields[1::3]))
        self._starts = [0, *accumulate(map(len, self._words))]
        if g.UNKNOWN in self._classes:
            self._classify_unknown_words()
        self._matches = {(match.start, match.end): match for match in matches}
        # Longest first, so that ららぽーと is not taken for ららぽ.
        taken = 0
        for match in sorted(matches, key=lambda match: (match.start, -match.end)):
            if match.start >= taken and match.standing in (Standing.ACCEPTED, Standing.LISTED) and self._merge(match):
                taken = match.end

    def places(self) -> Iterator[tuple[int, int]]:
        """Whole names only: a place that is part of a longer name is not a mention of that place."""
        classes = "".join(self._classes)
        doubtful = {match.start for match in self._matches.values() if match.standing is Standing.NEEDS_CONTEXT}
        for run in _NOUN_RUN.finditer(classes):
            if _NAME_LIKE.search(run.group()) or self._starts[run.start()] in doubtful:
                first, stop = run.span()
                while first < stop:
                    found = self._place_at(first, stop) if self._may_start(first, run.start()) else None
                    if found and (match := self._matches.get(found)) and match.standing is Standing.BARRED:
                        break
                    if found:
                        yield found
                    first = bisect_left(self._starts, found[1]) if found else first + 1

    def listed_names(self) -> Iterator[tuple[int, int]]:
        """The store's names wherever they start a word: for names that need no context."""
        for at, letter in enumerate(self._classes):
            span = self._starts[at], self._starts[at + 1]
            if letter == g.PLACE and span in self._matches and not self._is_in_a_longer_name(at):
                yield span

    def _is_in_a_longer_name(self, at: int) -> bool:
        """As 大阪駅 is in 新大阪駅, 神宮前駅 in 平安神宮前駅, and 京都大学 in 京都大学附属病院."""
        if g.ANOTHER_SITE_AFTER.match(self._text, self._starts[at + 1]):
            return True
        if not at or self._classes[at - 1] not in (g.PREFIX, g.NOUN, g.PLACE):
            return False
        if len(self._words[at - 1]) == 1:
            return True
        return g.token_classes()[unidic().fields(self._words[at])[1]] == g.NOUN

    def records_of(self, start: int, end: int) -> tuple[NameRecord | None, NameRecord | None]:
        """The store's record for a place, and for its last part if it is an address."""
        if whole := self._matches.get((start, end)):
            return whole.record, None
        tails = (self._matches.get((at, end)) for at in range(start + 1, end) if self._text[at - 1] in ADMINISTRATIVE)
        return None, next((match.record for match in tails if match and match.standing is Standing.LISTED), None)

    def _classify_unknown_words(self) -> None:
        for at, letter in enumerate(self._classes):
            if letter == g.UNKNOWN:
                word = self._words[at]
                self._classes[at] = g.NUMBER if word.isdigit() else g.UNKNOWN if word[0].isalpha() else g.OTHER

    def _merge(self, match: Match) -> bool:
        """Make the name one place token, unless that would cut a real word."""
        starts, text = self._starts, self._text
        first, stop = bisect_right(starts, match.start) - 1, bisect_left(starts, match.end)
        left, right = text[starts[first] : match.start], text[match.end : starts[stop]]
        if _KATAKANA_OR_LATIN.fullmatch(text, max(0, match.start - 1), match.start + 1) and match.start:
            return False
        if _KATAKANA_OR_LATIN.fullmatch(text, match.end - 1, match.end + 1) and (right or len(self._words[stop]) < 3):
            return False
        if match.standing is Standing.LISTED:
            # MeCab's own judgement of a single word, such as the surname in 福島さん, already uses the context.
            trusted = (
                (g.UNKNOWN, g.PLACE)
                if len(self._words[first]) < 3 or match.record.kind == "town"
                else (g.UNKNOWN, g.PLACE, g.PROPER)
            )
            if left or right or (stop - first == 1 and self._classes[first] not in trusted):
                return False
            if self._classes[first] == g.SUFFIX or self._classes[first : first + 2] == [g.PERSON, g.PERSON]:
                return False
        elif not self._may_cut(first, stop, left, right):
            return False
        pieces = [
            (word, letter)
            for word, letter in ((left, g.OTHER), (text[match.start : match.end], g.PLACE), (right, g.OTHER))
            if word
        ]
        self._words[first:stop], self._classes[first:stop] = zip(*pieces, strict=True)
        starts[first:stop] = list(accumulate((len(word) for word, _ in pieces[:-1]), initial=starts[first]))
        return True

    def _may_cut(self, first: int, stop: int, left: str, right: str) -> bool:
        """MeCab runs a kana nickname into the particles beside it. A name inside one longer word is another matter."""
        if stop - first == 1 and (left or right) and (self._classes[first] != g.UNKNOWN or right.startswith("ー")):
            return len(left + right) == 1 and (left or right) in "はにでのがともをへ"
        return all(_HIRAGANA.fullmatch(part) for part in (left, right) if part)

    def _may_start(self, at: int, run_start: int) -> bool:
        if at == run_start:
            return True
        word, letter = self._words[at - 1], self._classes[at - 1]
        after_a_number = at - 2 >= run_start and self._classes[at - 2] == g.NUMBER
        leads = word in g.LEADERS or (
            self._classes[at] == g.PLACE and self._words[at - 1][-1] in ADMINISTRATIVE and letter == g.PLACE
        )
        return leads or after_a_number or (letter == g.ADVERBIAL and len(word) > 1) or self._is_accepted(at, at + 1)

    def _place_at(self, first: int, stop: int) -> tuple[int, int] | None:
        start, end = self._starts[first], self._longest_name(first, min(stop, first + _MAX_TOKENS))
        if end is None:
            return self._by_context(first, stop)
        finish = self._starts[end]
        match, accepted = self._matches.get((start, finish)), self._is_accepted(first, end)
        if match and match.standing is Standing.NEEDS_CONTEXT and match.record.decision:
            return self._by_context(first, stop)
        if end < stop and g.UNIT_WITH_FOLLOWER.fullmatch(self._words[end]):
            return start, finish + (self._words[end - 1][-1] not in ADMINISTRATIVE)
        if not accepted and (finish - start < 2 or self._is_in_a_foreign_name(first, end)):
            return None
        # 横浜市 is whole whatever comes next, unless that makes it 横浜市立 or 横浜市議会.
        is_a_unit = (
            finish - start > 2 and self._text[finish - 1] in "県市町村区" and not g.OF_A_UNIT.match(self._text, finish)
        )
        if end == stop or is_a_unit or self._is_follower(end):
            return start, finish
        is_nickname = accepted and len(unidic().fields(self._words[first])) > 3
        return (start, finish) if is_nickname and not g.NOT_A_PLACE_AFTER.match(self._text, finish) else None

    def _is_follower(self, at: int) -> bool:
        """A word that says something about the place before it, without making a new name."""
        word, letter = self._words[at], self._classes[at]
        if letter == g.VERBAL:
            return at + 1 == len(self._words) or (
                not g.NOT_A_PLACE_AFTER.match(word) and self._classes[at + 1] in (g.OTHER, g.SUFFIX, g.ADVERBIAL)
            )
        return (
            word in g.FOLLOWERS
            or letter in (g.NUMBER, g.ADVERBIAL)
            or bool(g.DIRECTION.match(self._text, self._starts[at]))
        )

    def _is_in_a_foreign_name(self, first: int, end: int) -> bool:
        """As パリ is in パリ・コミューン, but not in パリ・ロンドン."""
        for link, other, edge in ((first - 1, first - 2, first), (end, end + 1, end - 1)):
            linked = 0 <= other < len(self._words) and self._words[link] in "・=" and self._classes[other] != g.PLACE
            if linked and _KATAKANA.fullmatch(self._words[other] + self._words[edge]):
                return True
        return False

    def _longest_name(self, first: int, stop: int) -> int | None:
        """The end of a place name that starts here: an address, or a name with a place's ending."""
        words, classes = self._words, self._classes
        is_place, named = classes[first] == g.PLACE, classes[first] in g.NAMES
        if classes[first] in (g.ADVERBIAL, g.SUFFIX, g.VERBAL) or (
            not is_place and words[first] in g.LEADERS and words[first] != "新"
        ):
            return None
        # Of かつやま公園, MeCab makes かつ and the name やま.
        with_letter_before = self._text[max(0, self._starts[first] - 1) : self._starts[first + 1]]
        if first and not is_place and len(words[first]) < 3 and _HIRAGANA.fullmatch(with_letter_before):
            return None
        end = first + 1 if is_place else None
        for at in range(first + 1, stop):
            word, letter = words[at], classes[at]
            if at - (end or first) > _MAX_TOKENS_BEFORE_ENDING or (
                end == at and word in g.FOLLOWERS and "駅" not in words[at + 1 : at + 2]
            ):
                break
            if letter == g.PLACE and not named and (len(words[first]) > 1 or words[first].isdigit()):
                break
            if word in ENDINGS:
                straight_after_a_name = (
                    at == first + 1 and len(words[first]) > 1 and (named or _KATAKANA.fullmatch(words[first]))
                )
                if word in WEAK_ENDINGS:
                    fits = (is_place and (end == at or word in g.FACILITY_ENDINGS)) or (
                        straight_after_a_name and named and word in g.AFTER_ANY_NAME
                    )
                else:
                    fits = (
                        named
                        or (straight_after_a_name and word in g.AFTER_ANY_NAME)
                        or (word == "駅" and at > first + 1)
                    )
                end = at + 1 if fits else end
            elif letter == g.PLACE and end == at and not _starts_another_address(words[at - 1], word):
                end = at + 1
            elif letter == g.PLACE and (word[-1] in ENDINGS or (at == first + 1 and words[first] in "東西南北")):
                end = at + 1 if end != at else end
            elif end == at and at + 1 == stop and letter in g.NAMES and words[at - 1][-1] in ADMINISTRATIVE:
                end = at + 1
            named = named or letter in g.NAMES
        return end

    def _by_context(self, first: int, stop: int) -> tuple[int, int] | None:
        """A name that may be a person or a thing, when the words after it place it: 大塚に行く, but not 大塚さん."""
        for end in range(min(stop, first + _MAX_TOKENS_BEFORE_ENDING), first, -1):
            span = self._starts[first], self._starts[end]
            match = self._matches.get(span)
            listed = match and (match.record.decision or self._classes[first] in g.NAMES)
            foreign = (
                not match
                and end == first + 1
                and self._classes[first] == g.UNKNOWN
                and _KATAKANA.fullmatch(self._words[first])
            )
            if span[1] - span[0] > 1 and (listed or (foreign and not self._is_in_a_foreign_name(first, end))):
                return span if (g.LOCATIVE if listed else g.GEOGRAPHICAL).match(self._text, span[1]) else None
        return None

    def _is_accepted(self, first: int, end: int) -> bool:
        match = self._matches.get((self._starts[first], self._starts[end]))
        return match is not None and match.standing is Standing.ACCEPTED


def _starts_another_address(before: str, word: str) -> bool:
    """In a list such as 堺市和泉市, the second name is no smaller than the first."""
    return before[-1] in ADMINISTRATIVE and (word[-1] == before[-1] or (len(word) > 2 and word[-1] in "都府県"))
