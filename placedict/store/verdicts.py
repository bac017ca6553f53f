"""Landmark scores, and which of them are out of date."""

from collections.abc import Iterator, Sequence

from placedict.records import ModelInfo, ModelInput
from placedict.store import bulk, names, usage
from placedict.store.connection import Store, split

_INPUT = f"iif(model.takes_cowords, {usage.COWORDS}, NULL)"
_JOINS = """
LEFT JOIN models AS model ON model.is_current
LEFT JOIN verdicts AS v ON v.name = n.name
LEFT JOIN mentions AS m ON m.name = n.name
"""
_OUTDATED = f"(v.model_id != model.id OR v.cowords IS NOT {_INPUT} OR v.sites != max(n.sites, 1))"
# Every name whose verdict can be outdated. Finding these few is far quicker than joining all.
_SUSPECTS = """
SELECT name FROM verdicts WHERE model_id != (SELECT id FROM models WHERE is_current) OR cowords NOTNULL OR sites > 1
UNION ALL SELECT name FROM names WHERE sites > 1
UNION ALL SELECT name FROM mentions
UNION ALL SELECT term FROM query_terms
"""
# A landmark is one site. The square puts even the surest name well under any usual threshold at two.
_SAVE = """
WITH scored (name, model_id, cowords, score) AS (VALUES {})
INSERT OR REPLACE INTO verdicts
SELECT name, model_id, cowords, round(score / max(sites * sites, 1), 4), max(sites, 1)
FROM scored CROSS JOIN names USING (name)
"""


def use_model(db: Store, model: ModelInfo) -> None:
    db.execute(
        "INSERT OR IGNORE INTO models VALUES (NULL, ?, ?, ?, ?, ?, 0)",
        [model.name, model.fingerprint, model.threshold, model.sure_threshold, model.takes_cowords],
    )
    db.execute("UPDATE models SET is_current = (fingerprint = ?)", [model.fingerprint])


def current_model(db: Store) -> ModelInfo | None:
    query = "SELECT name, fingerprint, threshold, sure_threshold, takes_cowords FROM models WHERE is_current"
    row = db.execute(query).fetchone()
    return ModelInfo(row[0], row[1], row[2], row[3], bool(row[4])) if row else None


def count(db: Store) -> int:
    return int(db.execute("SELECT count(*) FROM verdicts").fetchone()[0])


def count_stale(db: Store) -> int:
    usage.register_functions(db)
    query = f"SELECT count(*) FROM names AS n {_JOINS} WHERE n.name IN ({_SUSPECTS}) AND v.name NOTNULL AND {_OUTDATED}"
    scored = count(db)
    return names.count(db) - scored + (scored and int(db.execute(query).fetchone()[0]))


def stale_inputs(db: Store, chunk_size: int) -> Iterator[list[ModelInput]]:
    """What the current model has yet to score. No lock is held between chunks."""
    usage.register_functions(db)
    query = f"""SELECT n.name, {_INPUT} FROM names AS n {_JOINS}
        WHERE (v.name IS NULL OR {_OUTDATED}) AND n.name > ? ORDER BY n.name LIMIT ?"""
    last = ""
    while rows := db.execute(query, [last, chunk_size]).fetchall():
        yield [(name, split(cowords)) for name, cowords in rows]
        last = rows[-1][0]


def save(db: Store, model: ModelInfo, inputs: Sequence[ModelInput], scores: Sequence[float]) -> None:
    model_id = db.execute("SELECT id FROM models WHERE fingerprint = ?", [model.fingerprint]).fetchone()[0]
    rows = [
        (name, model_id, "\t".join(cowords) or None, score)
        for (name, cowords), score in zip(inputs, scores, strict=True)
    ]
    bulk.execute(db, _SAVE, rows)


def drop_those_with_cowords(db: Store) -> None:
    """A verdict keeps its input, which is text from a corpus or a query log."""
    db.execute("DELETE FROM verdicts WHERE cowords IS NOT NULL")


def count_landmarks(db: Store) -> int:
    query = "SELECT count(*) FROM verdicts JOIN models ON models.id = model_id WHERE score >= threshold"
    return int(db.execute(query).fetchone()[0])
