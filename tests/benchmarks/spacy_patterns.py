"""How many of an export's spaCy patterns fire, with the line that the export printed. It needs only spaCy.

python tests/benchmarks/spacy_patterns.py PATTERNS.jsonl 'THE PRINTED LINE' [ja_ginza] [SAMPLE]
"""

import json
import random
import sys
from pathlib import Path

import spacy

FRAMES = (
    "{}に行った。",
    "昨日は{}で友達と会った。",
    "来週、{}の近くに泊まります。",
    "{}から歩いて帰る。",
    "私の家は{}です。",
)


def main(patterns, line, pipeline="blank", size=1_000):
    nlp = spacy.blank("ja") if pipeline == "blank" else spacy.load(pipeline)
    exec(line, {"nlp": nlp})
    entries = [json.loads(text) for text in Path(patterns).read_text(encoding="utf-8").splitlines()]
    # Those with spaces are other ways to split the same name.
    entries = [entry for entry in entries if " " not in entry["pattern"]]
    sample = random.Random(0).sample(entries, min(int(size), len(entries)))
    texts = [FRAMES[at % len(FRAMES)].format(entry["pattern"]) for at, entry in enumerate(sample)]
    missed = [
        "|".join(token.text for token in document)
        for entry, document in zip(sample, nlp.pipe(texts), strict=True)
        if not any(found.text == entry["pattern"] and found.ent_id_ for found in document.ents)
    ]
    print(f"{len(sample) - len(missed)} of {len(sample)} fire", *missed[:20], sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
