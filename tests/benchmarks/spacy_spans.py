"""The exact-span F1 of a spaCy pipeline on labelled places, and its speed. It needs only that pipeline.

python tests/benchmarks/spacy_spans.py GOLD.jsonl PIPELINE
"""

import json
import sys
import time
from pathlib import Path

import spacy

PLACES = ("GPE", "LOC", "FAC")


def main(gold, pipeline):
    nlp, coarser = spacy.load(pipeline), {}
    if "ginza" in nlp.meta["name"]:
        from ginza.ene_ontonotes_mapper import ENE_ONTONOTES_MAPPING

        coarser = ENE_ONTONOTES_MAPPING
    sentences = [json.loads(line) for line in Path(gold).read_text(encoding="utf-8").splitlines()]
    labelled = {
        (number, span["start"], span["end"])
        for number, sentence in enumerate(sentences)
        for span in sentence["spans"]
        if span["type"] in PLACES
    }
    texts, start = [sentence["text"] for sentence in sentences], time.process_time()
    found = {
        (number, entity.start_char, entity.end_char)
        for number, document in enumerate(nlp.pipe(texts))
        for entity in document.ents
        if coarser.get(entity.label_, entity.label_) in PLACES
    }
    rate, right = sum(map(len, texts)) / (time.process_time() - start), len(found & labelled)
    f1 = 2 * right / (len(found) + len(labelled))
    print(f"precision {right / len(found):.3f}, recall {right / len(labelled):.3f}, F1 {f1:.3f}")
    print(f"{rate:,.0f} characters in a second of CPU time")


if __name__ == "__main__":
    main(*sys.argv[1:])
