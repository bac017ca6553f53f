"""Everything wrong with a user dictionary: faults of form, and entries that harm ordinary text."""

from collections.abc import Iterator
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary import verify
from placedict.dictionary.ordinary import collision
from placedict.dictionary.rows import UserDictionary, read_dictionary
from placedict.dictionary.words import Word
from placedict.japanese import lattice, mecab
from placedict.japanese.text import normalise
from placedict.records import Fault, NameRecord
from placedict.store import Store, listing, usage

_REMEDY = "Remove it, or raise its cost"


def lint(db: Store, path: Path, dicdir: Path | None) -> list[Fault]:
    dictionary = read_dictionary(path, dicdir)
    harmful = _harmful(db, dictionary) if dictionary.rows else ()
    return sorted([*dictionary.faults, *harmful], key=lambda fault: fault.line)


def _harmful(db: Store, dictionary: UserDictionary) -> Iterator[Fault]:
    lines = {row[0]: line for line, row in reversed(dictionary.rows.items()) if row[5] == "固有名詞"}
    if not lines:
        return
    names = {surface: normalise(surface) for surface in lines}
    stored = {record.name: record for record in listing.records(db, list(names.values()))}
    records = {surface: stored.get(name) or _unlisted(name) for surface, name in names.items()}
    plain = mecab.system_analyser(dictionary.dicdir)
    with dictionary.loaded() as loaded:
        trial = verify.Trial(plain, loaded, map(Word.bare, lines))
        nouns = verify.containing_nouns(AhoCorasick(list(lines)), lines)
        nicknames = (surface for surface, record in records.items() if len(surface) == 2 and not record.in_gazetteer)
        nouns += (text for surface in nicknames for text in verify.straddling_nouns(surface, plain))
        harms = verify.described(trial.damages(nouns), "")
        samples = {name: texts for name, texts in usage.all_snippets(db)[1].items() if name in lines}
        harms |= verify.described(verify.corpus_damages(trial, samples), verify.IN_CORPUS)
        for surface, record in records.items():
            if surface in harms or record.decision or not (harm := collision(record, chosen=True)):
                continue
            if lattice.parts(loaded, surface) != lattice.parts(plain, surface):
                harms[surface] = harm
    yield from (Fault(lines[surface], surface, harm, _REMEDY) for surface, harm in harms.items())


def _unlisted(name: str) -> NameRecord:
    return NameRecord(name, kind="city" if name.endswith(("市", "区", "郡")) else None)
