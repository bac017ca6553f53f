-- Imported: replaced whole, one source at a time.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    format TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    size INTEGER NOT NULL,
    credit TEXT,
    options TEXT NOT NULL
);

CREATE TABLE entries (
    name TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT,
    reading TEXT,
    area TEXT,
    lat REAL,
    lon REAL,
    alias_of TEXT,
    label INTEGER,
    PRIMARY KEY (name, source_id, position)
) WITHOUT ROWID;

-- Irreplaceable: only ever appended to. A step is one action of a person, on any number of names.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    action TEXT NOT NULL CHECK (action IN ('decide', 'undo', 'redo')),
    target INTEGER REFERENCES steps (id),
    made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);
CREATE INDEX steps_by_target ON steps (target);

CREATE TABLE decisions (
    name TEXT NOT NULL,
    step INTEGER NOT NULL REFERENCES steps (id),
    decision TEXT CHECK (decision IN ('landmark', 'place', 'ambiguous', 'reject')),
    reading TEXT,
    alias_of TEXT,
    audit INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (name, step)
) WITHOUT ROWID;
CREATE INDEX decisions_by_step ON decisions (step);

CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON decisions
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER decisions_are_not_deleted BEFORE DELETE ON decisions
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;

CREATE VIEW current_decisions AS
SELECT * FROM decisions AS latest WHERE step = (SELECT max(step) FROM decisions WHERE name = latest.name);

-- Derived: rebuilt from the tables above and the user's files.
CREATE TABLE names (
    name TEXT PRIMARY KEY,
    origin TEXT NOT NULL,
    kind TEXT,
    reading TEXT,
    area TEXT,
    sites INTEGER NOT NULL DEFAULT 0,
    lat REAL,
    lon REAL,
    alias_of TEXT
) WITHOUT ROWID;

CREATE TABLE harms (
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    harm TEXT NOT NULL,
    PRIMARY KEY (name, format)
) WITHOUT ROWID;

CREATE TABLE runs (
    stage TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    detail TEXT NOT NULL
);
