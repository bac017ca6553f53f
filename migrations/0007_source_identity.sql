-- From the store's folder, so that the file is found after the project is moved or copied.
ALTER TABLE sources ADD COLUMN relative_path TEXT;
-- In bytes, by which a file is known again after it is renamed or appended to.
ALTER TABLE sources ADD COLUMN length INTEGER;
-- An earlier period of a log, whose path a later period has taken.
ALTER TABLE sources ADD COLUMN displaced INTEGER NOT NULL DEFAULT 0;
-- Checksums of some texts or queries, as JSON, which tell an edit from a new period.
ALTER TABLE sources ADD COLUMN sample TEXT;
