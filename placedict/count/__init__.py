"""Counting the places that texts mention, and writing the tables, the map data and the report."""
