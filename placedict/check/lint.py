"""Everything wrong with a user dictionary: faults of form, and entries that harm ordinary text."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from placedict import lattice, mecab
from placedict.check.rows import UserDictionary, read_dictionary
from placedict.export import verify
from placedict.export.words import Word
from placedict.ordinary import collision
from placedict.records import Fault, NameRecord
from placedict.store import Store, listing, usage
from placedict.text import normalise

_REMEDY = "Remove it, or raise its cost"


def lint(db: Store, path: Path, dicdir: Path | None) -> list[Fault]:
    dictionary = read_dictionary(path, dicdir)
    harmful = _harmful(db, dictionary) if dictionary.rows else ()
    return sorted([*dictionary.faults, *harmful], key=lambda fault: fault.line)


def _harmful(db: Store, dictionary: UserDictionary) -> Iterator[Fault]:
    lines = {row[0]: line for line, row in reversed(dictionary.rows.items()) if row[5] == "固有名詞"}
    if not lines:
        return
    plain = mecab.system_analyser(dictionary.dicdir)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        loaded = dictionary.load(Path(folder))
        trial = verify.Trial(plain, loaded, (Word(surface, NameRecord(surface)) for surface in lines))
        straddles = (text for surface in lines if len(surface) == 2 for text in verify.straddling_nouns(surface, plain))
        harms = verify.described(trial.damages([*verify.containing_nouns(list(lines)), *straddles]), "")
        contexts = usage.all_snippets(db)[1]
        harms |= verify.described(
            verify.corpus_damages(trial, {name: contexts[name] for name in lines.keys() & contexts.keys()}),
            " in the corpus",
        )
        known = {record.name: record for record in listing.records(db, [normalise(surface) for surface in lines])}
        for surface in lines.keys() - harms.keys():
            record = known.get(normalise(surface)) or NameRecord(
                normalise(surface), kind="city" if surface.endswith(("市", "区", "郡")) else None
            )
            if (
                not record.decision
                and lattice.parts(loaded, surface) != lattice.parts(plain, surface)
                and (harm := collision(record, chosen=True))
            ):
                harms[surface] = harm
    yield from (Fault(lines[surface], surface, harm, _REMEDY) for surface, harm in harms.items())
