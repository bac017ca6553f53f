"""placedict explain."""

from dataclasses import asdict

from placedict.cli import console
from placedict.cli.options import STORE, Db, Json
from placedict.review import describe

_SHOWN_ENTRIES = 10


def explain(name: str, as_json: Json = False, db: Db = STORE) -> None:
    """Show all that is known of a name. That includes why it is or is not exported.

    Example: placedict explain 三小牛町
    """
    with console.working_on(db) as project:
        console.check_optional_store(db)
        found = project.explain(name)
    record = found.record
    if as_json:
        entries = [{"source": source, **entry._asdict()} for source, entry in found.entries]
        console.show_json(
            [
                asdict(found)
                | {"entries": entries}
                | {key: [one._asdict() for one in getattr(found, key)] for key in ("neighbours", "places")}
            ]
        )
        return
    rows = [
        ("Name", " ".join(filter(None, (record.name, describe.reading(found), record.kind)))),
        ("Export", found.why),
        *(
            ("Withheld", f"from {export_format}, because {harm}")
            for export_format, harm in found.harms.items()
            if harm != record.harm
        ),
        ("Scores", describe.scores(record)),
        ("MeCab", " | ".join(found.tokens)),
        ("Formal", describe.formal_name(found)),
        ("Where", describe.location(record)),
        *(("" if at else "May mean", describe.place(place)) for at, place in enumerate(found.places)),
        ("Listed", describe.listings(found)),
        *(
            ("", " ".join(filter(None, (entry.area, entry.name, entry.reading, f"({source})"))))
            for source, entry in found.entries[:_SHOWN_ENTRIES]
        ),
        ("Nearest", describe.neighbours(found)),
        ("Cluster", describe.cluster(record)),
        ("Co-words", " ".join(found.cowords)),
        *(("Example", example) for example in found.examples),
        *(("Decision", f"{state.made_at} {describe.decision(state)}") for state in found.history),
    ]
    console.show_table(row for row in rows if row[1])
