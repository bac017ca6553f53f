-- Whether the analyser or the built-in data has the name, and whether it first turned up in the latest text.
ALTER TABLE discoveries ADD COLUMN is_known INTEGER NOT NULL DEFAULT 0;
ALTER TABLE discoveries ADD COLUMN is_recent INTEGER NOT NULL DEFAULT 0;

-- Where the estimated point lies, and the known place that it is, if any.
ALTER TABLE discoveries ADD COLUMN area TEXT;
ALTER TABLE discoveries ADD COLUMN place_id TEXT;
CREATE INDEX discoveries_by_formal_name ON discoveries (alias_of) WHERE alias_of IS NOT NULL;

-- Only the re-ranking of review read this.
ALTER TABLE discovery_details DROP COLUMN signals;
