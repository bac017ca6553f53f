"""Word vectors and their index, inside the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from placedict.numeric.arrays import Matrix
from placedict.records import SourceKind
from placedict.store import blobs, sources
from placedict.store.connection import Store


@dataclass(frozen=True)
class Vectors:
    words: Sequence[str]
    matrix: Matrix
    """A row of unit length for each word."""

    @classmethod
    def of(cls, words: Sequence[str], matrix: Matrix) -> "Vectors":
        return cls(words, matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def save(db: Store, owner: int, vectors: Vectors) -> None:
    blobs.write(db, owner, "words", "\n".join(vectors.words).encode())
    blobs.write(db, owner, "matrix", np.ascontiguousarray(vectors.matrix, dtype="<f4").data)


def ingested(db: Store) -> Vectors | None:
    """The vectors that the user brought, which take the place of training."""
    found = sources.all_sources(db, SourceKind.VECTORS)
    return load(db, sources.source_id(db, found[0])) if found else None


def load(db: Store, owner: int) -> Vectors | None:
    words = b"".join(blobs.chunks(db, owner, "words")).decode().split("\n")
    content = bytearray()
    for chunk in blobs.chunks(db, owner, "matrix"):
        content += chunk
    return Vectors(words, np.frombuffer(content, dtype="<f4").reshape(len(words), -1)) if content else None
