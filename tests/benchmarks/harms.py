"""What MeCab exports gain and harm on sentences that people labelled, beside every postal name at one cost.

python tests/benchmarks/harms.py DATA EXPORT...
"""

import csv
import json
import random
import sys
import tempfile
from collections import Counter
from itertools import chain
from pathlib import Path

from peers import dump_into_mecab, lines_of

from placedict import Project
from placedict.japanese.mecab import Analyser, unidic

SAMPLE = 5_000
BEFORE_A_SLOT, AFTER_A_SLOT = ("", *"、はにでの"), tuple("にでのはをへが")


def outcomes(sentence, analyser, surfaces):
    """A gain is a labelled place that becomes one token.

    A harm is an entry that fires outside every labelled name, or cuts a token where no name ends.
    """
    plain = unidic().tokens(sentence["text"])
    changed = (one for one in analyser.tokens(sentence["text"]) if one not in plain)
    entries = [one for one in changed if one.is_proper and one.surface in surfaces]
    labels = {(span["start"], span["end"]): span["type"] for span in sentence["spans"]}
    tokens = {(one.start, one.end) for one in plain}
    where_entries_meet = {one.start for one in entries} & {one.end for one in entries}
    boundaries = {*chain(*tokens, *labels), *where_entries_meet}
    for entry in entries:
        if labels.get((entry.start, entry.end)) in ("LOC", "FAC") and (entry.start, entry.end) not in tokens:
            yield "gains"
        is_in_a_name = any(start < entry.end and entry.start < end for start, end in labels)
        if not is_in_a_name or entry.start not in boundaries or entry.end not in boundaries:
            yield "harms"


def share_whole(sentences, analyser, surfaces):
    """Of random entries, each put where a labelled place stood before a particle."""
    around = (
        (one["text"][: span["start"]][-20:], one["text"][span["end"] :][:20])
        for one in sentences
        for span in one["spans"]
        if span["type"] in ("LOC", "FAC")
    )
    slots = [(left, right) for left, right in around if left[-1:] in BEFORE_A_SLOT and right[:1] in AFTER_A_SLOT]
    chance, whole = random.Random(0), []
    for surface in chance.sample(sorted(surfaces), min(SAMPLE, len(surfaces))):
        left, right = chance.choice(slots)
        whole.append((0, surface) in (one[:2] for one in analyser.tokens(left + surface + right, -len(left))))
    return sum(whole) / len(whole)


def report(export, train, test):
    analyser = Analyser(user_dictionary=export / "user.dic")
    rows = [row[0] for row in csv.reader(lines_of(export / "user.csv"))]
    surfaces = set(rows)
    in_train, in_test = (
        Counter(outcome for one in sentences for outcome in outcomes(one, analyser, surfaces))
        for sentences in (train, test)
    )
    counts = [found[kind] for found in (in_train + in_test, in_test) for kind in ("gains", "harms")]
    cells = (
        export.name,
        f"{len(rows):,}",
        f"{share_whole(train + test, analyser, surfaces):.1%}",
        *map("{:,}".format, counts),
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def main(data, *exports):
    train, test = ([*map(json.loads, lines_of(data / f"annotated/gsd_{split}.jsonl"))] for split in ("train", "test"))
    print("| | rows | stay whole | gains | harms | gains, test alone | harms, test alone |\n" + "|---" * 7 + "|")
    for export in exports:
        report(export, train, test)
    with tempfile.TemporaryDirectory() as scratch:
        project, names = Project(Path(scratch, "postal.db")), Path(scratch, "names.txt")
        project.ingest(data / "postal/ken_all.zip")
        names.write_text("".join(f"{one.name}\n" for one in project.names()), encoding="utf-8")
        dump_into_mecab(names, Path(scratch, "dump"))
        report(Path(scratch, "dump"), train, test)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
