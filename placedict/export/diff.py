"""Text before and after a user dictionary."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from placedict.dictionary.changes import Firing, firings
from placedict.dictionary.rows import read_dictionary
from placedict.errors import InputError
from placedict.japanese import mecab
from placedict.records import Change


def diff(path: Path, texts: Iterable[str], dicdir: Path | None) -> Iterator[Change]:
    dictionary = read_dictionary(path, dicdir)
    if broken := [fault for fault in dictionary.faults if fault.line not in dictionary.rows]:
        raise InputError(
            path, broken[0].line, broken[0].problem, f"{broken[0].remedy}; `placedict lint` lists every fault"
        )
    plain, entries = mecab.system_analyser(dictionary.dicdir), {row[0] for row in dictionary.rows.values()}
    with dictionary.loaded() as loaded:
        for line, text in enumerate(texts, 1):
            if entries.isdisjoint(loaded.fields(text)[::3]):
                continue
            before, after = plain.tokens(text), loaded.tokens(text)
            for firing in firings(before, after, entries):
                start, end = firing.replaced[0].start, firing.replaced[-1].end
                now = tuple(token.surface for token in after if token.start < end and start < token.end)
                yield Change(
                    line,
                    firing.token.surface,
                    tuple(token.surface for token in firing.replaced),
                    now,
                    damage_of(firing),
                )


def damage_of(firing: Firing) -> str | None:
    if firing.victim:
        return f"cuts {firing.victim.surface}"
    was_ordinary = not any(token.is_proper or token.unknown for token in firing.replaced)
    ordinary_word = was_ordinary and len(firing.replaced) == 1
    return "retags an ordinary word" if firing.token.is_proper and ordinary_word else None
