"""Users' files into the store."""
