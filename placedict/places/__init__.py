"""Places as records: the built-in ones, and how they merge with the user's."""
