"""A query log as counts and co-words of its terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from placedict.corpus.compounds import noun_compounds
from placedict.japanese.text import MAX_NAME_LENGTH, normalise
from placedict.store.cowords import sample_cowords

TermRow = tuple[str, int, str | None]

# Real queries are far shorter. A pasted page would make every word a co-word of every other.
MAX_QUERY_WORDS = 32


def count_terms(block: Iterable[tuple[str, int]]) -> tuple[int, list[TermRow]]:
    """How many queries a block has, and each term's count and co-words."""
    queries: Counter[str] = Counter()
    lines = 0
    for text, count in block:
        if query := normalise(text):
            queries[query] += count
            lines += 1
    counts: Counter[str] = Counter()
    together: dict[str, set[str]] = defaultdict(set)
    for query, count in queries.items():
        groups = list(_word_groups(query))
        for term in {term for words in groups for term in words}:
            counts[term] += count
        for words in groups:
            if len(words) > 1:
                for term in words:
                    together[term].update(words)
    cowords = {term: "\t".join(sample_cowords(term, words)) for term, words in together.items()}
    return lines, [(term, count, cowords.get(term) or None) for term, count in counts.items()]


def _word_groups(query: str) -> Iterator[list[str]]:
    """Groups of words that count as occurring together."""
    if " " in query:
        yield [word for word in query.split(" ")[:MAX_QUERY_WORDS] if len(word) <= MAX_NAME_LENGTH]
    elif len(query) <= MAX_NAME_LENGTH:
        yield [query]
        compounds = noun_compounds(query)[:MAX_QUERY_WORDS]
        yield ["".join(parts) for parts in compounds]
        # 東京タワーアクセス is 東京タワー アクセス typed without the space.
        yield from (["".join(parts[:-1]), parts[-1]] for parts in compounds if len(parts) > 1 and len(parts[-1]) > 1)
