"""Measures how each built-in name is used in real text, for the table that decides which names are safe to export."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import typer
from ahocorasick_rs import AhoCorasick

from placedict.dictionary.ordinary import doubt, prominence_of
from placedict.dictionary.uses import TABLE, Uses
from placedict.files.text_files import TextFile
from placedict.japanese.lattice import parts, whole_word
from placedict.japanese.mecab import unidic
from placedict.japanese.spellings import written_forms
from placedict.places.builtin import builtin
from placedict.tag.tagger import Tagger

_SAMPLES = 16
_CONTEXT = 20
_FAMOUS = 3
_SENTENCE_END = re.compile("[\n。]")

Sample = tuple[str, int]
"""A snippet, and where the name starts in it."""


def measure(names: Iterable[str], texts: Iterable[str]) -> dict[str, Uses]:
    """Estimated from a sample of each name's occurrences."""
    wanted = sorted(name for name in names if len(name) > 1 and not _is_a_known_place(name))
    counts, samples = _sampled(wanted, texts)
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    found = []
    for name, (snippet, start) in ((key, sample) for key, some in samples.items() for sample in some):
        if _stands_alone(name, snippet, start):
            found.append((name, snippet, start))
        else:
            tallies[name]["by_chance"] += 1
    for (name, _, start), tagged in zip(found, Tagger(None).tag_all([one[1] for one in found]), strict=True):
        lengths = [span.end - span.start for span in tagged.spans if span.start <= start <= span.end - len(name)]
        is_place = any(length > len(name) or not _needs_an_address(name) for length in lengths)
        tallies[name]["as_place" if is_place else "otherwise"] += 1
    scales = {name: counts[name] / len(samples[name]) for name in samples}
    return {name: Uses(*(round(tallies[name][one] * scales.get(name, 0)) for one in Uses._fields)) for name in wanted}


@cache
def _needs_an_address(name: str) -> bool:
    """The recogniser takes 城下町 for a place, and so it is; but nobody means the little town of that name."""
    is_common = not any(token.is_proper or token.unknown for token in parts(unidic(), name))
    return is_common and prominence_of(name) < _FAMOUS


def _is_a_known_place(name: str) -> bool:
    word = whole_word(parts(unidic(), name), name)
    return word is not None and word.is_place


def _sampled(names: Sequence[str], texts: Iterable[str]) -> tuple[Counter[str], dict[str, list[Sample]]]:
    finder, chance = AhoCorasick(names), random.Random(0)
    counts: Counter[str] = Counter()
    samples: dict[str, list[Sample]] = defaultdict(list)
    for text in texts:
        for number, start, end in finder.find_matches_as_indexes(text, overlapping=True):
            counts[name := names[number]] += 1
            if (slot := int(chance.random() * counts[name])) < _SAMPLES:
                left = _SENTENCE_END.split(text[max(0, start - _CONTEXT) : start])[-1]
                sample = left + name + text[end : end + _CONTEXT].partition("\n")[0], len(left)
                if len(samples[name]) < _SAMPLES:
                    samples[name].append(sample)
                else:
                    samples[name][slot] = sample
    return counts, samples


def _stands_alone(name: str, snippet: str, start: int) -> bool:
    edges = {edge for token in unidic().tokens(snippet) for edge in (token.start, token.end)}
    return {start, start + len(name)} <= edges


def _blocks(files: Iterable[Path]) -> Iterator[str]:
    return ("\n".join(block) for file in files for block in TextFile(file).blocks())


def main(files: list[Path]) -> None:
    """Write the table, from files with one text on each line. It keeps the names whose rows decide anything."""
    uses = measure({form for name in builtin().names() for form in written_forms(name)}, _blocks(files))
    rows = [(name, *one) for name, one in uses.items() if one.otherwise or doubt(name, parts(unidic(), name))]
    TABLE.write_bytes("".join("\t".join(map(str, row)) + "\n" for row in [("name", *Uses._fields), *rows]).encode())


if __name__ == "__main__":
    typer.run(main)
