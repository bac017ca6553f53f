CREATE TABLE models (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    threshold REAL NOT NULL,
    sure_threshold REAL NOT NULL,
    takes_cowords INTEGER NOT NULL,
    is_current INTEGER NOT NULL
);

-- A verdict is fresh while its model is current and its co-words are still the name's.
CREATE TABLE verdicts (
    name TEXT PRIMARY KEY,
    model_id INTEGER NOT NULL REFERENCES models (id),
    cowords TEXT,
    score REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX verdicts_by_score ON verdicts (score);
