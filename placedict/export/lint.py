"""Everything wrong with a user dictionary: faults of form, and entries that harm ordinary text."""

from collections.abc import Iterator
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary import probes, verify
from placedict.dictionary.changes import Harm
from placedict.dictionary.formats.kind import Row
from placedict.dictionary.ordinary import ALSO_A_PERSON, collision
from placedict.dictionary.rows import UserDictionary, read_dictionary
from placedict.export.national import builtin_record
from placedict.japanese.lattice import framed
from placedict.japanese.text import normalise
from placedict.records import Fault, NameRecord
from placedict.store import Store, listing, usage


def lint(db: Store, path: Path, dicdir: Path | None) -> list[Fault]:
    dictionary = read_dictionary(path, dicdir)
    harmful = _harmful(db, dictionary) if dictionary.lines else ()
    return sorted([*dictionary.faults, *harmful], key=lambda fault: fault.line)


def _harmful(db: Store, dictionary: UserDictionary) -> Iterator[Fault]:
    lines, kind = dictionary.lines, dictionary.kind
    names = {surface: normalise(surface) for surface, line in lines.items() if kind.is_a_name(dictionary.rows[line])}
    stored = {record.name: record for record in listing.records(db, list(names.values()))}
    records = {surface: stored.get(name) or _unlisted(name) for surface, name in names.items()}
    finder = AhoCorasick(list(lines))
    with dictionary.trial() as trial:
        texts = probes.containing_nouns(finder, lines, kind.compounds())
        nicknames = [surface for surface, record in records.items() if not record.in_gazetteer]
        if trial.splits is not None:
            texts, nicknames = [*texts, *map(framed, lines)], list(lines)
        texts += (text for one in nicknames if len(one) == 2 for text in probes.straddling_nouns(one, kind.plain))
        damages = [*trial.damages(texts), *trial.address_damages(probes.addresses_with(finder, lines))]
        damages += trial.run_on_damages(lines)
        # Whether a name is an ordinary word is asked below, where a person's decision can answer it.
        harms = verify.described(damage for damage in damages if damage.harm is not Harm.RETAGGED)
        samples = {name: texts for name, texts in usage.all_snippets(db)[1].items() if name in lines}
        in_corpus = verify.corpus_damages(trial, samples)
        harms |= verify.described((one for one in in_corpus if one.harm is not Harm.RETAGGED), verify.IN_CORPUS)
        for surface, record in records.items():
            harm = None if surface in harms or record.decision else collision(record, chosen=True)
            if (
                harm
                and not _is_excused(harm, record, dictionary.rows[lines[surface]])
                and trial.matches(framed(surface))
            ):
                harms[surface] = harm
        remedy = "Remove it, or raise its cost" if trial.splits is None else "Remove it, or split it into that word"
    yield from (Fault(lines[surface], surface, harm, remedy) for surface, harm in harms.items())


def _is_excused(harm: str, record: NameRecord, row: Row) -> bool:
    """The row says that it is a person, or what is known of the built-in place would let it into an export."""
    if harm == ALSO_A_PERSON and "人名" in row:
        return True
    return (listed := builtin_record(record.name)) is not None and collision(listed) is None


def _unlisted(name: str) -> NameRecord:
    return NameRecord(name, kind="city" if probes.is_an_area(name) or name.endswith(("市", "区", "郡")) else None)
