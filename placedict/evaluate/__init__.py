"""Measuring models, discovery and dictionaries on the user's own data."""

from placedict.evaluate.api import Evaluations

__all__ = ["Evaluations"]
