"""Questions about entries that joining names to places asks."""

import json
from collections.abc import Sequence

from placedict.store.connection import Store


def name_with_key(db: Store, key: str) -> str | None:
    row = db.execute("SELECT name FROM entries WHERE key = ? AND alias_of IS NULL LIMIT 1", [key]).fetchone()
    return str(row[0]) if row else None


def linked_among(db: Store, names: Sequence[str]) -> set[str]:
    """Those that a source or a person has ever made an alias, or that a person has given a place or a point."""
    query = """SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM entries WHERE name = value AND alias_of IS NOT NULL)
        OR EXISTS (SELECT 1 FROM decisions WHERE name = value AND coalesce(alias_of, places, points) IS NOT NULL)"""
    return {name for (name,) in db.execute(query, [json.dumps(names, ensure_ascii=False)])}


def listed_names(db: Store, *, towns: bool) -> list[str]:
    query = "SELECT name FROM names WHERE origin = 'gazetteer' AND (? OR kind IS NOT 'town')"
    return [name for (name,) in db.execute(query, [towns])]
