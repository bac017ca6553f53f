-- How soon a reviewer should see a name. Until the next discovery, its score keeps the order.
ALTER TABLE discoveries ADD COLUMN priority REAL NOT NULL DEFAULT 0;
UPDATE discoveries SET priority = place_score;
