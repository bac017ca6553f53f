"""A corpus as words: cleaned, with names merged, and a sample of each word's uses."""
