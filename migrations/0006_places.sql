-- The source's own identifier for the place, such as geonames:1860243.
ALTER TABLE entries ADD COLUMN key TEXT;

-- The ids of the places that the name means, and the places of this name that a person added or moved.
ALTER TABLE decisions ADD COLUMN places TEXT;
ALTER TABLE decisions ADD COLUMN points TEXT;
