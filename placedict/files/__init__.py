"""Users' files: reading them, recognising them again, and replacing them safely."""
