"""A name's nearest words, from the vectors in the store."""

import numpy as np

from placedict.dictionary import rulings
from placedict.discover.vectors import search
from placedict.errors import NotFoundError
from placedict.japanese.text import normalise
from placedict.records import Neighbour
from placedict.store import Store, blobs, runs, vectors


def stored_vectors(db: Store) -> vectors.Vectors:
    stored = vectors.ingested(db) or vectors.load(db, blobs.DISCOVERY)
    if stored is None:
        raise NotFoundError(
            "The store has no word vectors. Run `placedict discover`, or ingest some with --as vectors."
        )
    return stored


def similar(db: Store, name: str, count: int) -> list[Neighbour]:
    stored = stored_vectors(db)
    if (row := stored.rows.get(normalise(name))) is None:
        raise NotFoundError(f"{name} has no vector: it is too rare in the corpus, or not a noun. Try another spelling.")
    run, index = runs.last(db, "discover"), None
    checked = run.detail["index"] if run and run.fingerprint == runs.of_discovery_inputs(db) else None
    if checked and search.is_quicker(checked["search_k"], len(stored.words)):
        index = search.Index.load(blobs.chunks(db, blobs.DISCOVERY, "index"), stored.matrix.shape[1], **checked)
    rows = search.nearest(stored.matrix, index, np.array([row]), count)[0].tolist()
    words = [stored.words[other] for other in rows]
    places = rulings.known_places(db, words)
    similarities = (stored.matrix[rows] @ stored.matrix[row]).tolist()
    return [
        Neighbour(word, word in places, round(similarity, 4))
        for word, similarity in zip(words, similarities, strict=True)
    ]
