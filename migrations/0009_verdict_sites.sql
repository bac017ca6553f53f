-- The number of sites that a score allows for. Older scores of shared names are thereby out of date.
ALTER TABLE verdicts ADD COLUMN sites INTEGER NOT NULL DEFAULT 1;
