"""The store's names as tagging needs them. Records are read as their names turn up, so that it starts at once."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from placedict.dictionary import policy
from placedict.dictionary.ordinary import collision
from placedict.japanese.spellings import written_forms
from placedict.japanese.variants import spelling_key
from placedict.numeric.arrays import Ids
from placedict.places.builtin import Candidate, Naming
from placedict.places.likeness import type_by_ending
from placedict.places.matching import Matcher, sort_of
from placedict.places.near_names import NearNames
from placedict.records import ACCEPTING, Decision, DecisionRecord, Entry, NameRecord, Place, PlaceType, Profile, Reason
from placedict.store import Store, decisions, entries, listing, names, open_store, sources

_SHORTEST_DISTINCT = 4


class Trust(IntEnum):
    """How far the store vouches for a name."""

    REJECTED = 0
    AMBIGUOUS = 1
    NONE = 2
    LISTED = 3
    ACCEPTED = 4


class UserName(NamedTuple):
    record: NameRecord
    trust: Trust
    sort: int
    is_distinct: bool
    """It is no ordinary word or person's name, so wherever it stands alone it is the place."""
    is_landmark: bool


class UserNames:
    """With no store it is empty. It is also the store's side of a Gazetteer."""

    def __init__(self, db: Store | None, *, auto: bool, hidden: Collection[str] = ()) -> None:
        self._db, self._auto, self._hidden = db, auto, set(hidden)
        self._reopen: Callable[[], Store] | None = None
        known = [name for name in names.exportable(db) if name not in self._hidden] if db else []
        decided = decisions.all_current(db, with_edits=True) if db else []
        self._decisions = {one.name: one for one in decided if one.name not in self._hidden}
        self._stored = set(known)
        self._by_key: dict[str, tuple[str, ...]] = {}
        for name in (*known, *(self._decisions.keys() - self._stored)):
            for form in written_forms(name) if " " in name else (name,):
                key = spelling_key(form)
                self._by_key[key] = (*self._by_key.get(key, ()), name)
        self._known: dict[str, UserName | None] = {}
        self.near = NearNames(self._listed, lambda: self._listed(towns=False))

    @contextmanager
    def reading(self, path: Path | None) -> Iterator[None]:
        """For use after its store was closed. That is opened again if the block needs it, and not held after it."""
        with ExitStack() as stack:
            self._db, self._reopen = None, (lambda: stack.enter_context(open_store(path))) if path else None
            yield

    def find(self, text: str, keyed_text: str) -> list[tuple[UserName, int, int]]:
        if not self:
            return []
        found = [(text[start:end], start, end) for _, start, end in self._matcher.find(keyed_text).tolist()]
        self._fetch({written for written, _, _ in found if written not in self._known})
        return [(name, start, end) for written, start, end in found if (name := self._known[written])]

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def spelt(self, text: str) -> Sequence[str]:
        """The names that are spelt alike. Those with a decision come first, led by this very spelling."""
        names = self._by_key.get(spelling_key(text), ())
        return sorted(names, key=lambda name: -(name in self._decisions) * (1 + (name == text))) if names[1:] else names

    def entries(self, name: str) -> Sequence[tuple[str, Entry]]:
        return sources.entries_of(self._store(), name) if name in self._stored else ()

    def decision(self, name: str) -> DecisionRecord:
        return self._decisions.get(name) or DecisionRecord(name, None)

    def name_of(self, key: str) -> str | None:
        return entries.name_with_key(self._store(), key) if self else None

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(list(self._by_key))

    def _listed(self, *, towns: bool = True) -> list[str]:
        listed = entries.listed_names(self._store(), towns=towns) if self else []
        return [name for name in listed if name not in self._hidden]

    def _store(self) -> Store:
        if self._db is None:
            assert self._reopen
            self._db = self._reopen()
        return self._db

    def _fetch(self, texts: Collection[str]) -> None:
        alike = {text: self.spelt(text) for text in texts}
        wanted = [name for some in alike.values() for name in some]
        records = {one.name: one for one in listing.records(self._store(), wanted, None)} if wanted else {}
        for text, some in alike.items():
            # Of names spelt alike, a decided one speaks first, then a listed one.
            same = [records[name] for name in some if name in records]
            best = min(same, key=lambda one: (not one.decision, not one.in_gazetteer), default=None)
            self._known[text] = self._judged(best) if best else None

    def _judged(self, record: NameRecord) -> UserName | None:
        """By the export rule without its harms: what is unsafe in a dictionary is still a place."""
        reason, profiles = policy.rule(record, auto=self._auto)
        if not profiles:
            refusals = {Decision.REJECT: Trust.REJECTED, Decision.AMBIGUOUS: Trust.AMBIGUOUS}
            return UserName(record, refusals[record.decision], 0, False, False) if record.decision else None
        is_chosen = record.decision in ACCEPTING or reason is Reason.AUTO or record.formal_name != record.name
        is_a_town = record.kind == "town" and not is_chosen
        place = Place("", record.name, PlaceType.TOWN if is_a_town else type_by_ending(record.name))
        if is_chosen or (not is_a_town and record.sites == 1 and len(record.name) >= _SHORTEST_DISTINCT):
            place = place._replace(prominence=3)
        elif not is_a_town:
            # No more telling than a station's bare name.
            place = place._replace(type=PlaceType.TOWN)
        sort = sort_of(Candidate(place, Naming.NICKNAME if is_chosen and len(record.name) < 6 else Naming.FORMAL))
        is_distinct = bool(place.prominence) and not collision(record, chosen=True)
        trust = Trust.ACCEPTED if is_chosen else Trust.LISTED
        return UserName(record, trust, sort * (len(record.name) > 1), is_distinct, Profile.LANDMARKS in profiles)


def as_matches(found: Sequence[tuple[UserName, int, int]], trust: Trust) -> Ids:
    """For the recogniser."""
    rows = [(name.sort, start, end) for name, start, end in found if name.sort and name.trust is trust]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)
