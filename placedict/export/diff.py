"""Text before and after a user dictionary."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from placedict.dictionary.changes import EntryMatch, entry_matches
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
            if entries.isdisjoint(loaded.surfaces(text)):
                continue
            before, after = plain.tokens(text), loaded.tokens(text)
            for match in entry_matches(before, after, entries):
                start, end = match.replaced[0].start, match.replaced[-1].end
                now = tuple(token.surface for token in after if token.start < end and start < token.end)
                yield Change(
                    line,
                    match.token.surface,
                    tuple(token.surface for token in match.replaced),
                    now,
                    damage_of(match),
                )


def damage_of(match: EntryMatch) -> str | None:
    if match.cut_word:
        return f"cuts {match.cut_word.surface}"
    was_ordinary = not any(token.is_proper or token.unknown for token in match.replaced)
    ordinary_word = was_ordinary and len(match.replaced) == 1
    return "retags an ordinary word" if match.token.is_proper and ordinary_word else None
