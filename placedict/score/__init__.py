"""Whether a name is an unambiguous landmark."""
