"""Names with everything that the store knows about them."""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from placedict.japanese.text import katakana, normalise
from placedict.records import Decision, NameFilter, NameRecord, Origin, SortKey
from placedict.store import usage
from placedict.store.connection import Store

# SQLite leaves out the joins that a query does not use.
JOINS = """
LEFT JOIN decisions AS d ON d.name = n.name AND d.step = (SELECT max(step) FROM decisions WHERE name = n.name)
LEFT JOIN verdicts AS v ON v.name = n.name
LEFT JOIN models AS model ON model.id = v.model_id
LEFT JOIN mentions AS m ON m.name = n.name
LEFT JOIN discoveries AS x ON x.name = n.name
"""
COUNT = "coalesce(m.count, (SELECT sum(count) FROM query_terms WHERE term = n.name))"

# NameRecord's first fields, in order; then discovery's guesses, which count only where nothing is known.
_EXTRA_COLUMNS = 5
_SELECT = f"""
SELECT n.name, coalesce(d.reading, n.reading), n.origin, n.kind, n.area, n.sites,
    n.lat, n.lon, coalesce(d.alias_of, n.alias_of), d.decision,
    (SELECT harm FROM harms WHERE name = n.name AND format = :format), d.reading IS NOT NULL, {COUNT},
    v.score, v.score >= model.threshold,
    v.score >= model.sure_threshold AND model.is_current AND (NOT model.takes_cowords OR v.cowords IS {usage.COWORDS}),
    x.place_score, x.is_place, x.sure_place, x.neighbour_ratio, x.cluster_ratio, x.cluster,
    x.alias_of, x.lat, x.lon, x.radius_km, x.area
FROM json_each(:names) AS wanted CROSS JOIN names AS n ON n.name = wanted.value {JOINS}
"""
_ORDERS = {
    SortKey.NAME: "n.name",
    SortKey.LANDMARK_SCORE: "v.score",
    SortKey.PLACE_SCORE: "x.place_score",
    SortKey.COUNT: COUNT,
    SortKey.SITES: "n.sites",
    SortKey.KIND: "n.kind",
    SortKey.ORIGIN: "n.origin",
    SortKey.DECISION: "d.decision",
}
_ASCENDING = (SortKey.NAME, SortKey.KIND, SortKey.ORIGIN, SortKey.DECISION)
_CONDITIONS = {
    "search": """(instr(n.name, :search) OR instr(n.reading, :kana)
        OR n.name IN (SELECT name FROM current_decisions WHERE instr(reading, :kana)))""",
    "source": "n.name IN (SELECT name FROM entries WHERE source_id = (SELECT id FROM sources WHERE name = :source))",
    "kind": "n.kind = :kind",
    "origin": "n.origin = :origin",
    "decision": "d.decision = :decision",
    "decided": "(d.decision IS NOT NULL) = :decided",
    "is_landmark": "(v.score >= model.threshold) = :is_landmark",
    "is_place": "x.is_place = :is_place",
    "min_score": "max(coalesce(v.score, -1), coalesce(x.place_score, -1)) >= :min_score",
    "cluster": "x.cluster = :cluster",
}
_ORIGINS = {str(origin): origin for origin in Origin}
_PAGE = 5_000
_listing_numbers = count()


def records(db: Store, names: Sequence[str], harm_format: str | None = "unidic") -> list[NameRecord]:
    """The records of those names that the store has, with the harms that the last export in a format found."""
    usage.register_functions(db)
    rows = db.execute(_SELECT, {"names": json.dumps(names, ensure_ascii=False), "format": harm_format})
    # Quicker than having SQLite sort such wide rows.
    found = {row[0]: row for row in rows}
    return [_record(found[name]) for name in names if name in found]


def pages(db: Store, wanted: NameFilter, harm_format: str | None = "unidic") -> Iterator[list[NameRecord]]:
    return (records(db, page, harm_format) for page in name_pages(db, wanted))


def name_pages(db: Store, wanted: NameFilter) -> Iterator[list[str]]:
    """A page at a time, so that a slow reader neither fills memory nor keeps writers waiting."""
    table = f"listing_{next(_listing_numbers)}"
    condition, parameters = conditions(wanted)
    query = f"SELECT n.name FROM names AS n {JOINS} WHERE {condition} ORDER BY {order(wanted)}"
    db.execute(f"CREATE TEMP TABLE {table} AS {query}", parameters)
    for start in count(0, _PAGE):
        page = db.execute(f"SELECT name FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?", [start, _PAGE]).fetchall()
        if not page:
            return
        yield [name for (name,) in page]


def kinds(db: Store) -> list[str]:
    """The commonest kinds of name."""
    query = "SELECT kind FROM names WHERE kind IS NOT NULL GROUP BY kind ORDER BY count(*) DESC, kind LIMIT 100"
    return [kind for (kind,) in db.execute(query)]


def conditions(wanted: NameFilter) -> tuple[str, dict[str, Any]]:
    parameters = {field: value for field in _CONDITIONS if (value := getattr(wanted, field)) is not None}
    condition = " AND ".join(_CONDITIONS[field] for field in parameters) or "TRUE"
    if wanted.search is not None:
        parameters |= {"search": normalise(wanted.search), "kana": katakana(normalise(wanted.search))}
    return condition, parameters


def order(wanted: NameFilter) -> str:
    key = wanted.sort or SortKey.NAME
    direction = "ASC" if (key in _ASCENDING) != wanted.reverse else "DESC"
    return f"n.name {direction}" if key is SortKey.NAME else f"{_ORDERS[key]} {direction} NULLS LAST, n.name"


def _record(row: Sequence[Any]) -> NameRecord:
    record = NameRecord(*row[:-_EXTRA_COLUMNS])
    suggestion, *estimate, area = row[-_EXTRA_COLUMNS:]
    record.origin, record.decision = _ORIGINS[record.origin], record.decision and Decision(record.decision)
    record.in_gazetteer = record.origin is Origin.GAZETTEER
    record.reading_is_decided = bool(record.reading_is_decided)
    if record.landmark_score is not None:
        record.is_landmark, record.sure_landmark = bool(record.is_landmark), bool(record.sure_landmark)
    if record.place_score is not None:
        record.is_place, record.sure_place = bool(record.is_place), bool(record.sure_place)
        if record.lat is None:
            record.lat, record.lon, record.radius_km = estimate
            record.area = record.area or area
    if record.alias_of is None and suggestion is not None:
        record.alias_of, record.alias_is_suggested = suggestion, True
    # An empty alias is a person's answer that the name has no formal name.
    record.alias_of = record.alias_of or None
    return record
