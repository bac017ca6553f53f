"""From the store to dictionaries that have been checked in the analyser they are for."""
