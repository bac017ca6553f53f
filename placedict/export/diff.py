"""Text before and after a user dictionary."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from placedict.dictionary.changes import terms
from placedict.dictionary.rows import read_dictionary
from placedict.errors import InputError
from placedict.records import Change


def diff(path: Path, texts: Iterable[str], dicdir: Path | None) -> Iterator[Change]:
    dictionary = read_dictionary(path, dicdir)
    if broken := [fault for fault in dictionary.faults if fault.line not in dictionary.rows]:
        raise InputError(
            path, broken[0].line, broken[0].problem, f"{broken[0].remedy}; `placedict lint` lists every fault"
        )
    with dictionary.trial() as trial:
        for line, text in enumerate(texts, 1):
            for match in trial.matches(text):
                before = tuple(token.surface for token in match.before)
                after = tuple(term.surface for token in match.after for term in terms(token, trial.splits))
                # To a search engine, the same terms are no change.
                if before != after or trial.splits is None:
                    yield Change(line, match.token.surface, before, after, match.damage)
