"""What the last discovery found."""

from collections.abc import Sequence

from placedict.records import Cluster, Discovery
from placedict.store import names
from placedict.store.connection import Store, split


def replace(db: Store, found: Sequence[Discovery]) -> None:
    names.touch_query(db, "SELECT name FROM discoveries")
    db.execute("DELETE FROM discoveries")
    db.execute("DELETE FROM discovery_details")
    scores = (
        (*one[:7], next(iter(one.alias_choices), None), *(one.location or (None, None, None)), one.priority)
        for one in found
    )
    db.conn.executemany("INSERT INTO discoveries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", scores)
    details = ((one.name, "\t".join(one.neighbours), "\t".join(one.alias_choices), one.signals) for one in found)
    db.conn.executemany("INSERT INTO discovery_details VALUES (?, ?, ?, ?)", details)
    names.touch_query(db, "SELECT name FROM discoveries")
    names.refresh(db)


def drop_lost_suggestions(db: Store) -> None:
    """A formal name that came from a forgotten gazetteer goes with it."""
    for name, choices in db.execute(
        "SELECT name, alias_choices FROM discovery_details WHERE alias_choices != ''"
    ).fetchall():
        kept = [
            one for one in split(choices) if db.conn.execute("SELECT 1 FROM names WHERE name = ?", [one]).fetchone()
        ]
        if len(kept) < len(split(choices)):
            db.execute("UPDATE discovery_details SET alias_choices = ? WHERE name = ?", ["\t".join(kept), name])
    db.execute("UPDATE discoveries SET alias_of = NULL WHERE alias_of NOT IN (SELECT name FROM names)")


def neighbours_and_aliases(db: Store, name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    row = db.execute("SELECT neighbours, alias_choices FROM discovery_details WHERE name = ?", [name]).fetchone()
    return (split(row[0]), split(row[1])) if row else ((), ())


def signals(db: Store, wanted: Sequence[str]) -> dict[str, tuple[float, bytes]]:
    """Each name's priority, and what the ranking read."""
    query = "SELECT priority, signals FROM discoveries JOIN discovery_details USING (name) WHERE name = ?"
    return {name: row for name in wanted for row in db.conn.execute(query, [name])}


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
