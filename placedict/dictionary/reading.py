"""The one reading that a name is shown and exported with."""

from collections.abc import Sequence

from placedict.japanese.lattice import parts
from placedict.japanese.mecab import Token, reading_of, unidic
from placedict.japanese.readings import spelt_out
from placedict.japanese.text import closed_up


def derived_reading(name: str, tokens: Sequence[Token] | None = None) -> str | None:
    """UniDic's guess, where the name stands as a noun. `tokens` saves parsing it again."""
    surface = closed_up(name)
    tokens = parts(unidic(), surface) if tokens is None else tokens
    reading = reading_of(tokens) if tokens and (tokens[0].start, tokens[-1].end) == (0, len(surface)) else None
    return reading and spelt_out(reading)
