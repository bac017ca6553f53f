"""What the last discovery found."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from placedict.records import LIKELY_PLACE, Cluster, Discovery
from placedict.store import names
from placedict.store.connection import Store, split


class Spelling(NamedTuple):
    name: str
    uses: int
    formal: str
    place_id: str | None


def replace(db: Store, found: Sequence[Discovery], *, is_new_text: bool = False) -> None:
    """With `is_new_text`, likely places that the last discovery lacked are recent. Otherwise the same ones are."""
    likely = f"SELECT name FROM discoveries WHERE (is_place OR place_score >= {LIKELY_PLACE})"
    earlier = {name for (name,) in db.execute(likely if is_new_text else f"{likely} AND is_recent")}
    names.touch_query(db, "SELECT name FROM discoveries")
    db.execute("DELETE FROM discoveries")
    db.execute("DELETE FROM discovery_details")
    scores = (
        (*one[:8], *where[:3], one.priority, one.is_known, (one.name in earlier) != is_new_text, *where[3:5])
        for one in found
        for where in [one.location or (None,) * 5]
    )
    db.conn.executemany(f"INSERT INTO discoveries VALUES ({', '.join('?' * 16)})", scores)
    details = ((one.name, "\t".join(one.neighbours), "\t".join(one.alias_choices)) for one in found)
    db.conn.executemany("INSERT INTO discovery_details VALUES (?, ?, ?)", details)
    names.touch_query(db, "SELECT name FROM discoveries")
    names.refresh(db)


def drop_lost_suggestions(db: Store, is_built_in: Callable[[str], bool]) -> None:
    """A formal name that came from a forgotten gazetteer goes with it."""

    def is_kept(name: str) -> bool:
        return is_built_in(name) or bool(db.conn.execute("SELECT 1 FROM names WHERE name = ?", [name]).fetchone())

    query = "SELECT name, alias_choices FROM discovery_details WHERE alias_choices != ''"
    for name, choices in db.execute(query).fetchall():
        if len(kept := list(filter(is_kept, split(choices)))) < len(split(choices)):
            db.execute("UPDATE discovery_details SET alias_choices = ? WHERE name = ?", ["\t".join(kept), name])
            if not is_kept(split(choices)[0]):
                db.execute("UPDATE discoveries SET alias_of = NULL, place_id = NULL WHERE name = ?", [name])


def neighbours_and_aliases(db: Store, name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    row = db.execute("SELECT neighbours, alias_choices FROM discovery_details WHERE name = ?", [name]).fetchone()
    return (split(row[0]), split(row[1])) if row else ((), ())


def spellings(db: Store, wanted: Sequence[str]) -> dict[str, list[Spelling]]:
    """For each of the names that is a likely place, the open spellings of that place, the most used first.

    A spelling whose formal name or place a person has given stands alone, and keeps what they gave.
    """
    query = """WITH own AS (
            SELECT x.name, coalesce(d.alias_of, d.places) IS NOT NULL AS is_settled,
                coalesce(nullif(coalesce(d.alias_of, iif(d.places IS NULL, x.alias_of, '')), ''), x.name) AS formal
            FROM json_each(?) AS wanted CROSS JOIN discoveries AS x ON x.name = wanted.value AND x.is_place
            LEFT JOIN current_decisions AS d ON d.name = x.name)
        SELECT own.name, other.name, coalesce(m.count, 0), own.formal, iif(own.is_settled, NULL, other.place_id)
        FROM own CROSS JOIN discoveries AS other
            ON other.alias_of = own.formal OR other.name = own.formal OR other.name = own.name
        JOIN names AS n ON n.name = other.name LEFT JOIN mentions AS m ON m.name = other.name
        WHERE other.name = own.name OR (
            NOT own.is_settled AND other.is_place AND n.origin IN ('mined', 'names') AND NOT EXISTS (
                SELECT 1 FROM current_decisions
                WHERE name = other.name AND coalesce(decision, alias_of, places) IS NOT NULL))
        ORDER BY 3 DESC, 2"""
    found = defaultdict(list)
    for name, *spelling in db.execute(query, [json.dumps(wanted, ensure_ascii=False)]):
        found[name].append(Spelling(*spelling))
    return found


def priorities(db: Store) -> dict[str, float]:
    return dict(db.execute("SELECT name, priority FROM discoveries").fetchall())


def clusters(db: Store, shown: int) -> list[Cluster]:
    """The richest in known places first, each with its likeliest unlisted names."""
    members: dict[tuple[int, float], list[tuple[str, bool]]] = {}
    # A word's own ratio leaves the word out, so the mean over a cluster's words is the cluster's ratio.
    query = """SELECT cluster, round(avg(cluster_ratio) OVER (PARTITION BY cluster), 4) AS ratio,
            name, origin = 'gazetteer'
        FROM discoveries JOIN names USING (name) WHERE cluster IS NOT NULL
        ORDER BY ratio DESC, cluster, place_score DESC, name"""
    for number, ratio, name, listed in db.execute(query):
        members.setdefault((number, ratio), []).append((name, listed))
    return [
        Cluster(
            number,
            ratio,
            len(words),
            known=tuple(name for name, listed in words if listed)[:shown],
            unlisted=tuple(name for name, listed in words if not listed)[:shown],
        )
        for (number, ratio), words in members.items()
    ]
