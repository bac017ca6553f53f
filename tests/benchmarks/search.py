"""What a Kuromoji export does to searches in a real Solr, beside Solr's own Japanese field.

python tests/benchmarks/search.py DATA EXPORT

Queries are built-in place names and common nouns that the text has, drawn at random. A hit is right if the text has the
query between two of UniDic's boundaries, which neither analyser being compared knows.
"""

import lzma
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from ahocorasick_rs import AhoCorasick
from solr import solr_core

from placedict.dictionary.targets.search_engines import usage
from placedict.japanese.mecab import unidic
from placedict.japanese.text import normalise
from placedict.places.builtin import builtin
from placedict.places.rows import DATA, Nickname, lines_of

TEXTS = ("formal/wikinews", "formal/kyoto_wiki", "informal/fukui_survey", "informal/jmultiwoz")
LINES, PLACES, NOUNS, NICKNAMES, SEED = 15_000, 1_000, 300, 300, 3


def corpus(data, chance):
    for name in TEXTS:
        with lzma.open(Path(data, "text", f"{name}.txt.xz"), "rt", encoding="utf-8") as file:
            lines = sorted(set(file))
        yield from map(normalise, chance.sample(lines, min(LINES, len(lines))))


def nicknames(export):
    """The built-in ones that were not withheld, with their formal names."""
    exported = set(re.split(r", | => |\n", Path(export, "synonyms.txt").read_text(encoding="utf-8")))
    rows = (Nickname(*line.split("\t")) for line in lines_of(DATA / "nicknames.tsv"))
    return sorted({(row.nickname, row.formal_name) for row in rows if {row.nickname, row.formal_name} <= exported})


def main(data, export, seed=SEED):
    chance = random.Random(int(seed))
    texts = list(corpus(data, chance))
    names = sorted(name for name in builtin().names() if len(name) > 1 and name.isalnum())
    finder, right, nouns = AhoCorasick(names), {}, {}
    for at, text in enumerate(texts):
        tokens = unidic().tokens(text)
        edges = {edge for token in tokens for edge in (token.start, token.end)}
        for number, start, end in finder.find_matches_as_indexes(text, overlapping=True):
            if {start, end} <= edges:
                right.setdefault(names[number], set()).add(at)
        for token in tokens:
            if token.is_common_noun and len(token.surface) > 1:
                nouns.setdefault(token.surface, set()).add(at)
    with tempfile.TemporaryDirectory() as home, solr_core(home) as core:
        core.load(usage(Path(export)))
        pairs = chance.sample(nicknames(export), NICKNAMES)
        core.index([*texts, *(f"昨日は{formal}に行った。" for _, formal in pairs)])
        missed = [alias for at, (alias, _) in enumerate(pairs, len(texts)) if at not in core.hits("ours_places", alias)]
        print(f"{NICKNAMES - len(missed)} of {NICKNAMES} nicknames find their formal name; not", *missed[:20])
        for title, found, size in (("places", right, PLACES), ("nouns", nouns, NOUNS)):
            queries = chance.sample(sorted(query for query in found if len(found[query]) > 1), size)
            for parser in ("field", "lucene"):
                report(
                    f"{size} {title}, {'as phrases' if parser == 'field' else 'all words'}",
                    core,
                    parser,
                    queries,
                    found,
                    texts,
                )


def report(title, core, parser, queries, right, texts):
    counts, lost = Counter(), Counter()
    for query in queries:
        plain, ours = (
            {at for at in core.hits(field, query, parser) if at < len(texts)}
            for field in ("plain_txt_ja", "ours_places")
        )
        counts["right hits"] += len(plain & right[query])
        counts["lost"] += len(missed := (plain - ours) & right[query])
        counts["gained"] += len((ours - plain) & right[query])
        counts["false hits"] += len(plain - right[query])
        counts["removed"] += len(plain - ours - right[query])
        counts["others added, by synonyms or falsely"] += len(ours - plain - right[query])
        lost.update(f"{query}:{texts[at][max(0, texts[at].find(query) - 4) :][: len(query) + 8]}" for at in missed)
    print(f"{title}:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    print("   ", *(example for example, _ in lost.most_common(25)))


if __name__ == "__main__":
    main(*sys.argv[1:])
