"""How names are used: counts, co-words and examples, from query logs and corpora."""

from collections.abc import Iterable, Sequence

from placedict.records import Mentions, SourceKind
from placedict.store import sources
from placedict.store.connection import Store, split
from placedict.store.cowords import sample_cowords

_MERGED = "iif(count(cowords) > 1, merge_cowords(term, group_concat(cowords, char(9))), max(cowords))"

COWORDS = f"coalesce((SELECT {_MERGED} FROM query_terms WHERE term = n.name), m.cowords)"
"""The co-words of the name `n` with mentions `m`: the query logs' if they have any, else the corpus's."""


def register_functions(db: Store) -> None:
    db.conn.create_function("merge_cowords", 2, _merge_cowords, deterministic=True)


def stage_terms(db: Store, slot: int, terms: Iterable[tuple[str, int, str | None]]) -> None:
    """Sum up counts and co-words from parts of a log. SQLite sorts on disk, so memory stays bounded."""
    register_functions(db)
    with db.atomic():
        db.execute("CREATE TEMP TABLE term_parts (term, count, cowords)")
        db.conn.executemany("INSERT INTO term_parts VALUES (?, ?, ?)", terms)
        db.execute(
            f"CREATE TEMP TABLE staged_{slot} AS "
            f"SELECT term, sum(count) AS count, {_MERGED} FROM term_parts GROUP BY term"
        )
        db.execute("DROP TABLE term_parts")


def insert_staged_terms(db: Store, slot: int, source_id: int) -> None:
    db.execute(f"INSERT INTO query_terms (source_id, term, count, cowords) SELECT ?, * FROM staged_{slot}", [source_id])


def commonest_staged_terms(db: Store, slot: int, most: int) -> tuple[str, ...]:
    return tuple(term for (term,) in db.execute(f"SELECT term FROM staged_{slot} ORDER BY count DESC LIMIT ?", [most]))


def staged_terms_cover(db: Store, slot: int, source_id: int) -> bool:
    """Whether the staged log has every term of a stored one, at least as often."""
    query = f"""SELECT 1 FROM query_terms AS old LEFT JOIN staged_{slot} AS new USING (term)
        WHERE source_id = ? AND coalesce(new.count, 0) < old.count LIMIT 1"""
    return db.execute(query, [source_id]).fetchone() is None


def replace_mentions(db: Store, mentions: Sequence[Mentions]) -> None:
    if mentions:
        sources.keep_private(db, sources.all_sources(db, SourceKind.CORPUS))
    db.execute("DELETE FROM mentions")
    db.execute("DELETE FROM snippets")
    rows = ((found.name, found.count, "\t".join(found.cowords) or None) for found in mentions if found.count)
    db.conn.executemany("INSERT INTO mentions VALUES (?, ?, ?)", rows)
    snippets = ((found.name, "\t".join(found.examples), "\t".join(found.contexts)) for found in mentions)
    db.conn.executemany("INSERT INTO snippets VALUES (?, ?, ?)", snippets)


def cowords_of(db: Store, names: Iterable[str]) -> list[tuple[str, ...]]:
    register_functions(db)
    query = f"SELECT {COWORDS} FROM (SELECT ? AS name) AS n LEFT JOIN mentions AS m ON m.name = n.name"
    return [split(db.conn.execute(query, [name]).fetchone()[0]) for name in names]


def snippets_of(db: Store, name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A name's examples and contexts."""
    row = db.execute("SELECT examples, contexts FROM snippets WHERE name = ?", [name]).fetchone() or ("", "")
    return split(row[0]), split(row[1])


def all_snippets(db: Store) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    examples, contexts = (
        {name: split(texts) for name, texts in db.execute(f"SELECT name, {column} FROM snippets WHERE {column} != ''")}
        for column in ("examples", "contexts")
    )
    return examples, contexts


def some_contexts(db: Store, most: int) -> list[str]:
    query = "SELECT contexts FROM snippets WHERE contexts != '' LIMIT ?"
    return list({split(contexts)[0]: None for (contexts,) in db.execute(query, [most])})


def term_counts(db: Store, terms: Iterable[str]) -> list[int]:
    """How often each term occurs in the query logs and corpora."""
    query = """SELECT (SELECT total(count) FROM query_terms WHERE term = :term)
        + (SELECT total(count) FROM mentions WHERE name = :term)"""
    return [int(db.conn.execute(query, {"term": term}).fetchone()[0]) for term in terms]


def frequent_terms(db: Store, at_least: int) -> list[str]:
    query = "SELECT term FROM query_terms GROUP BY term HAVING sum(count) >= ? ORDER BY sum(count) DESC, term"
    return [term for (term,) in db.execute(query, [at_least])]


def _merge_cowords(term: str, joined: str) -> str:
    return "\t".join(sample_cowords(term, joined.split("\t")))
