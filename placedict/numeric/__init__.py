"""Arrays, distances and measures."""
