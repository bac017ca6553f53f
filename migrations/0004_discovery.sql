CREATE TABLE discoveries (
    name TEXT PRIMARY KEY,
    place_score REAL NOT NULL,
    is_place INTEGER NOT NULL,
    sure_place INTEGER NOT NULL,
    neighbour_ratio REAL,
    cluster_ratio REAL,
    cluster INTEGER,
    alias_of TEXT,
    lat REAL,
    lon REAL,
    radius_km REAL
) WITHOUT ROWID;

-- What only review reads is kept apart, so that scanning the scores stays quick.
CREATE TABLE discovery_details (
    name TEXT PRIMARY KEY,
    neighbours TEXT NOT NULL,
    alias_choices TEXT NOT NULL,
    signals BLOB NOT NULL
);

-- Vectors and their index, in chunks because they can outgrow one blob.
-- The owner is a source's id, or 0 for the vectors of the last discovery.
CREATE TABLE blobs (
    owner INTEGER NOT NULL,
    part TEXT NOT NULL,
    position INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (owner, part, position)
);
