-- Lists of words are joined by tabs, which no word contains.
CREATE TABLE query_terms (
    term TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    cowords TEXT,
    PRIMARY KEY (term, source_id)
) WITHOUT ROWID;

CREATE TABLE mentions (
    name TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    cowords TEXT
) WITHOUT ROWID;

CREATE TABLE snippets (
    name TEXT PRIMARY KEY,
    examples TEXT NOT NULL,
    contexts TEXT NOT NULL
);
