"""The published method's two tests, on MeCab's own tokens."""

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover.findings import Findings, Verdicts, discoveries_of, require_text
from placedict.discover.knowledge import Knowledge
from placedict.discover.vectors import embed, search
from placedict.discover.vectors.space import Surroundings
from placedict.errors import TooLittleTextError
from placedict.japanese.mecab import unidic
from placedict.japanese.text import MAX_NAME_LENGTH
from placedict.numeric.learning import logit
from placedict.records import DiscoverSettings, Method
from placedict.runtime.progress import Progress
from placedict.store.vectors import Vectors


def published(
    corpus: CorpusIndex | None,
    given: Vectors | None,
    knowledge: Knowledge,
    settings: DiscoverSettings,
    min_count: int,
    progress: Progress,
) -> Findings:
    if given is None:
        assert corpus is not None
        require_text(corpus, min_count)
    vectors = given or embed.train_vectors(corpus, min_count, progress, repeatable=settings.repeatable)  # type: ignore[arg-type]
    names = [word for word in vectors.words if len(word) <= MAX_NAME_LENGTH and any(map(str.isalpha, word))]
    places = knowledge.places.intersection(names)
    if not knowledge.listed:
        single = (
            (name, unidic().tokens(name))
            for name in names
            if name not in knowledge.rejected and name not in settings.hidden
        )
        places |= {name for name, tokens in single if len(tokens) == 1 and tokens[0].is_place}
    if not places:
        raise TooLittleTextError(
            "No known place has a vector. Ingest a gazetteer of the places that the text is about."
        )
    progress("Finding neighbours", 0, None)
    index = search.Index.build(vectors.matrix)
    around = Surroundings.of(names, vectors, index, places, settings)
    scores = np.nan_to_num(around.cluster_ratio if settings.method is Method.CLUSTERS else around.neighbour_ratio)
    return Findings(
        discoveries_of(names, vectors, around, Verdicts(scores, logit(scores), settings.ratio_threshold)),
        vectors,
        index,
        len(places),
    )
