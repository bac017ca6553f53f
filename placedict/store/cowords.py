"""The sample of co-occurring words that is kept for each term."""

from collections.abc import Iterable
from zlib import crc32

from placedict.records import MAX_COWORDS


def sample_cowords(term: str, words: Iterable[str]) -> list[str]:
    """The distinct words with the lowest hashes: random, yet repeatable, and samples of parts merge exactly."""
    salt = crc32(term.encode())
    distinct = sorted(set(words) - {term})
    return sorted(distinct, key=lambda word: crc32(word.encode(), salt) * 0x9E3779B1 & 0xFFFFFFFF)[:MAX_COWORDS]
