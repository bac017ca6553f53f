"""A simulated reviewer who answers from a key, to count the keystrokes that review takes."""

from collections import Counter
from collections.abc import Mapping

from placedict.evaluate.discovery import require_discovery
from placedict.evaluate.results import Replay
from placedict.evaluate.word_key import Key
from placedict.records import NameFilter, Queue
from placedict.review.choices import place_choices
from placedict.review.items import Item, items_of
from placedict.runtime.progress import Progress, counted
from placedict.store import Store, discoveries, listing, queues
from placedict.store.discoveries import Spelling

_GOAL = 0.9
# g, two arrows and enter.
_TO_SWITCH_QUEUES = 4


def replay(db: Store, key: Key, progress: Progress) -> Replay:
    """The reviewer goes down the new and the known places to the same count of uses. The store is only read.

    Spellings that the key does not have cost nothing and gain nothing.
    """
    require_discovery(db)
    uses = {record.name: record.count or 0 for record in listing.records(db, sorted(key)) if key[record.name]}
    queued = [name for queue in (Queue.NEW, Queue.KNOWN) for name in queues.names(db, queue, NameFilter(), -1)]
    priorities = discoveries.priorities(db)
    names, items = items_of(db, sorted(queued, key=lambda name: -priorities[name]), set())
    keystrokes, decisions, accepted, total = _TO_SWITCH_QUEUES, 0, 0, sum(uses.values())
    for name in counted(names, "Replaying", progress, len(names), every=50):
        if accepted >= _GOAL * total:
            break
        item = items.get(name) or Item([Spelling(name, 0, name, None)], name)
        if judged := [one for one in item.names if one in key]:
            strokes, made = _settling(db, item, judged, key, uses)
            keystrokes, decisions = keystrokes + strokes, decisions + made
            accepted += sum(uses.get(one, 0) for one in judged)
    return Replay(len(set(filter(None, key.values()))), total, accepted, decisions, keystrokes)


def _settling(db: Store, item: Item, judged: list[str], key: Key, uses: Mapping[str, int]) -> tuple[int, int]:
    """The keystrokes and decisions for one item. Each spelling that does not belong is split off and settled alone."""
    weights: Counter[str | None] = Counter()
    for name in judged:
        weights[key[name]] += 1 + uses.get(name, 0)
    ((formal, _),) = weights.most_common(1)
    strays = [name for name in judged if key[name] != formal]
    strokes = 1 + _picking(db, judged[0], item.formal, formal, key)
    return strokes + sum(2 + _picking(db, name, name, key[name], key) for name in strays), 1 + len(strays)


def _picking(db: Store, name: str, shown: str, formal: str | None, key: Key) -> int:
    """m, as many characters as it takes to be offered the place, the arrows, and enter."""
    if formal in (None, shown) or (shown != name and key.get(shown) == formal):
        return 0
    suggested = discoveries.neighbours_and_aliases(db, name)[1]
    # "A name in its own right" is one arrow up.
    cheapest = 1 if formal == name else len(formal)
    for typed in range(len(formal)):
        offered = [one.formal for one in place_choices(db, name, suggested, formal[:typed])] if typed < cheapest else []
        cheapest = min([cheapest, *(typed + row for row, one in enumerate(offered) if key.get(one, one) == formal)])
    return 2 + cheapest
