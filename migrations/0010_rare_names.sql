-- Few names are in either index, so they cost little, and `status` need not go through all the others.
CREATE INDEX names_of_several_sites ON names (sites) WHERE sites > 1;
CREATE INDEX names_in_no_list ON names (origin) WHERE origin NOT IN ('gazetteer', 'names');

-- Unscored names are counted by subtraction, so every verdict must have its name.
DELETE FROM verdicts WHERE name NOT IN (SELECT name FROM names);
