"""The names table: one row for each name, summing up its entries."""

from collections.abc import Iterable, Sequence

from placedict.numeric.geo import distinct_sites
from placedict.records import LIKELY_PLACE, Origin
from placedict.store.connection import Store

IN_NO_LIST = "origin NOT IN ('gazetteer', 'names')"
"""In these very words, it can use an index."""

_TOUCHED = "CREATE TEMP TABLE IF NOT EXISTS touched (name TEXT PRIMARY KEY) WITHOUT ROWID"


def _commonest(column: str) -> str:
    """Most names have one value, and skip the subquery."""
    return f"""CASE WHEN min({column}) IS max({column}) THEN min({column}) ELSE (
        SELECT {column} FROM entries WHERE name = e.name AND {column} IS NOT NULL AND label IS NULL
        GROUP BY {column} ORDER BY count(*) DESC, {column} LIMIT 1) END"""


_IS_LISTED = "kind IS NOT 'chain' AND source_id IN (SELECT id FROM sources WHERE kind = 'gazetteer')"
_FEWEST_SITES = "1 + (kind IS 'chain')"
_STATEMENTS = "entries AS e WHERE e.name IN touched AND label IS NULL GROUP BY e.name"

# Most names have one entry, which needs no summing up.
_COPY = f"""
INSERT INTO names
SELECT e.name, iif({_IS_LISTED}, 'gazetteer', 'names'), kind, reading, area, {_FEWEST_SITES}, lat, lon, alias_of
FROM {_STATEMENTS} HAVING count(*) = 1
"""
# Entries with coordinates are told apart by distance, and the others by area.
_SUMMARISE = f"""
INSERT INTO names
SELECT name, origin, kind, reading, area, sites, iif(sites = 1, lat, NULL), iif(sites = 1, lon, NULL), alias_of
FROM (
    SELECT
        e.name,
        iif(max({_IS_LISTED}), 'gazetteer', 'names') AS origin,
        {_commonest("kind")} AS kind,
        {_commonest("reading")} AS reading,
        iif(min(area) IS max(area), min(area), NULL) AS area,
        max(
            max({_FEWEST_SITES}),
            count(DISTINCT area) FILTER (WHERE lat IS NULL),
            iif(count(lat) < 2, 1, count_sites(group_concat(lat || ' ' || lon)))
        ) AS sites,
        round(avg(lat), 6) AS lat,
        round(avg(lon), 6) AS lon,
        iif(count(alias_of) = count(*) AND min(alias_of) = max(alias_of), min(alias_of), NULL) AS alias_of
    FROM {_STATEMENTS}
)
"""
_WEAKER_ORIGINS = {
    Origin.MINED: "SELECT name FROM discoveries WHERE name IN touched",
    Origin.DECISION: "SELECT name FROM current_decisions WHERE decision IS NOT NULL AND name IN touched",
    Origin.LABELS: "SELECT name FROM entries WHERE name IN touched",
}


def touch(db: Store, names: Iterable[str]) -> None:
    """Mark names for the next `refresh`."""
    db.execute(_TOUCHED)
    db.conn.executemany("INSERT OR IGNORE INTO touched VALUES (?)", ((name,) for name in names))


def touch_query(db: Store, query: str, parameters: Sequence[object] = ()) -> None:
    db.execute(_TOUCHED)
    db.execute(f"INSERT OR IGNORE INTO touched {query}", parameters)


def refresh(db: Store) -> None:
    """Bring the touched names up to date, and drop what was derived for those that are gone."""
    db.conn.create_function("count_sites", 1, _count_sites, deterministic=True)
    db.execute(_TOUCHED)
    db.execute("DELETE FROM names WHERE name IN touched")
    db.execute(_COPY)
    _keep_only_missing(db)
    db.execute(_SUMMARISE)
    _keep_only_missing(db)
    for origin, query in _WEAKER_ORIGINS.items():
        db.execute(f"INSERT OR IGNORE INTO names (name, origin) SELECT name, ? FROM ({query})", [origin])
    _keep_only_missing(db)
    for table in ("verdicts", "harms", "mentions", "snippets"):
        db.execute(f"DELETE FROM {table} WHERE name IN touched")
    db.execute("DELETE FROM touched")


def count(db: Store) -> int:
    return int(db.execute("SELECT count(*) FROM names").fetchone()[0])


def count_by_origin(db: Store) -> dict[Origin, int]:
    query = f"""SELECT 'names', count(*) FROM names WHERE origin = 'names'
        UNION ALL SELECT origin, count(*) FROM names WHERE {IN_NO_LIST} GROUP BY origin"""
    counts = dict(db.execute(query).fetchall())
    counts[Origin.GAZETTEER] = count(db) - sum(counts.values())
    return {origin: counts[origin] for origin in sorted(Origin) if counts.get(origin)}


def with_origin(db: Store, *origins: Origin) -> list[str]:
    marks = ", ".join("?" * len(origins))
    return [name for (name,) in db.execute(f"SELECT name FROM names WHERE origin IN ({marks})", origins)]


def exportable(db: Store) -> list[str]:
    """The names that could well end up in a dictionary: not mere labels, nor unlikely mined words."""
    query = f"""SELECT name FROM discoveries JOIN names USING (name) WHERE origin = 'mined'
        AND (place_score >= {LIKELY_PLACE} OR name IN (SELECT name FROM decisions))"""
    return with_origin(db, Origin.GAZETTEER, Origin.NAMES, Origin.DECISION) + [name for (name,) in db.execute(query)]


def _keep_only_missing(db: Store) -> None:
    """Quicker than deleting the others, which are most."""
    db.execute("CREATE TEMP TABLE missing AS SELECT name FROM touched WHERE name NOT IN (SELECT name FROM names)")
    db.execute("DELETE FROM touched")
    db.execute("INSERT INTO touched SELECT name FROM missing")
    db.execute("DROP TABLE missing")


def _count_sites(points: str) -> int:
    return len(distinct_sites((float(lat), float(lon)) for lat, lon in map(str.split, points.split(","))))
