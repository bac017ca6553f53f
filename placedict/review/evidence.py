"""Everything that bears on one name."""

from typing import TypeVar

from placedict.dictionary import policy, rulings
from placedict.dictionary.reading import derived_reading
from placedict.errors import NotFoundError
from placedict.japanese import lattice
from placedict.japanese.mecab import unidic
from placedict.japanese.readings import spelt_out
from placedict.japanese.text import closed_up, normalise
from placedict.places.stored import gazetteer_of, national_record
from placedict.records import Entry, Explanation, Neighbour, Place
from placedict.store import Store, decisions, discoveries, harms, sources, usage

Read = TypeVar("Read", Entry, Place)


def explain(db: Store, name: str) -> Explanation:
    name = normalise(name)
    candidates = gazetteer_of(db).candidates(name)
    record = rulings.with_place(db, name)
    if record is None and candidates:
        record = national_record(name, candidates)
        record.reading = record.reading and spelt_out(record.reading)
    if record is None:
        raise NotFoundError(
            f"Neither the store nor the built-in data has {name}. "
            "Look for it with `placedict list --search`, or add it with `placedict decide`."
        )
    nearest, alias_choices = discoveries.neighbours_and_aliases(db, record.name)
    places = rulings.known_places(db, nearest)
    examples, contexts = usage.snippets_of(db, record.name)
    return Explanation(
        record,
        policy.why(record),
        entries=tuple((source, _spoken(entry)) for source, entry in sources.entries_of(db, record.name)),
        history=tuple(decisions.history(db, record.name)),
        tokens=tuple(token.surface for token in lattice.parts(unidic(), closed_up(record.name))),
        derived_reading=None if record.reading else derived_reading(record.name),
        cowords=usage.cowords_of(db, [record.name])[0],
        examples=examples,
        contexts=contexts,
        neighbours=tuple(Neighbour(word, word in places) for word in nearest),
        alias_choices=alias_choices,
        harms=harms.of_name(db, record.name),
        places=tuple(_spoken(one.place) for one in candidates),
    )


def _spoken(one: Read) -> Read:
    return one._replace(reading=one.reading and spelt_out(one.reading))
