"""Finding the place names that no list has."""
