"""One module for each analyser."""
