"""What the user's gazetteers and decisions say, before the corpus is read."""

from collections.abc import Collection
from dataclasses import dataclass

from placedict.records import ACCEPTING, Decision, Entry, Origin, SourceKind
from placedict.store import Store, decisions, names, sources


@dataclass(frozen=True)
class Knowledge:
    listed: set[str]
    entries: list[Entry]
    accepted: set[str]
    rejected: set[str]
    ambiguous: set[str]
    candidates: set[str]
    """From name lists."""

    @classmethod
    def from_store(cls, db: Store, hidden: Collection[str] = ()) -> "Knowledge":
        hidden = set(hidden)
        decided = [record for record in decisions.all_current(db) if record.name not in hidden]
        return cls(
            set(names.with_origin(db, Origin.GAZETTEER)) - hidden,
            [entry for entry in sources.entries_of_kind(db, SourceKind.GAZETTEER) if entry.name not in hidden],
            {record.name for record in decided if record.decision in ACCEPTING},
            {record.name for record in decided if record.decision is Decision.REJECT},
            {record.name for record in decided if record.decision is Decision.AMBIGUOUS},
            set(names.with_origin(db, Origin.NAMES)),
        )

    @property
    def places(self) -> set[str]:
        return (self.listed - self.rejected - self.ambiguous) | self.accepted
