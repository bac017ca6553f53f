"""Finding places in running text."""
