"""status, list, explain, similar and clusters."""

from dataclasses import asdict, fields
from itertools import chain, islice
from operator import attrgetter
from typing import Annotated, Any

import typer

from placedict import describe
from placedict.cli import console, reports
from placedict.cli.options import STORE, Auto, Db, Json
from placedict.records import Decision, NameFilter, NameRecord, Origin, Profile, Queue, Reason, SortKey

_KEYS = [field.name for field in fields(NameRecord)]
_values = attrgetter(*_KEYS)
_SHOWN_ENTRIES = 10
_QUEUE_CONTENTS = {
    Queue.NEW: "new places",
    Queue.CANDIDATES: "candidates from lists",
    Queue.LANDMARKS: "uncertain landmarks",
    Queue.WITHHELD: "withheld",
}


def status(as_json: Json = False, db: Db = STORE) -> None:
    """Show counts, what is out of date, and what to run next.

    Example: placedict status
    """
    with console.working_on(db) as project:
        found = project.status()
    if as_json:
        console.show_json([asdict(found)])
        return

    def counts(numbers: dict[Any, int]) -> str:
        return ", ".join(f"{number:,} {name}" for name, number in numbers.items() if number) or "none"

    to_review = {_QUEUE_CONTENTS[queue]: size for queue, size in found.to_review.items()}
    rows = [("Source", f"{source.name}: {reports.described(source)}") for source in found.sources]
    rows += [("Names", f"{sum(found.names.values()):,} ({counts(found.names)})"), ("Scored", f"{found.scored:,}")]
    rows += [("Decided", counts(found.decisions)), ("To review", counts(to_review))]
    if audit := found.audit:
        rows += [
            (
                "--auto",
                f"precision {audit.precision:.2f} on {console.count(audit.names, 'random name')} (95%: "
                f"{audit.low:.2f} to {audit.high:.2f})",
            )
        ]
    rows += [("Stale", f"{stage}: {why}") for stage, why in found.stale.items()]
    console.show_table([*rows, ("Next", found.next_command or "nothing: all is up to date")])


def list_names(
    search: Annotated[str | None, typer.Option(help="Part of the name or reading.")] = None,
    source: Annotated[str | None, typer.Option(help="A source's name, as in `status`.")] = None,
    kind: Annotated[str | None, typer.Option(help="Such as city, town or building.")] = None,
    origin: Annotated[Origin | None, typer.Option(help="Why the store has the name.")] = None,
    decision: Annotated[Decision | None, typer.Option(help="Only names decided so.")] = None,
    decided: Annotated[
        bool | None, typer.Option("--decided/--undecided", help="Only names with, or without, a decision.")
    ] = None,
    landmarks: Annotated[bool | None, typer.Option(help="By the landmark model's verdict.")] = None,
    places: Annotated[bool | None, typer.Option(help="By discovery's verdict.")] = None,
    min_score: Annotated[float | None, typer.Option(help="For either score.")] = None,
    cluster: Annotated[int | None, typer.Option(help="A cluster's number.")] = None,
    reason: Annotated[Reason | None, typer.Option(help="The clause of the export rule.")] = None,
    profile: Annotated[Profile | None, typer.Option(help="Only names that this profile exports.")] = None,
    auto: Auto = False,
    sort: Annotated[SortKey, typer.Option(help="Numbers go from high to low.")] = SortKey.NAME,
    reverse: Annotated[bool, typer.Option("--reverse", help="Sort the other way.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, help="At most this many names.")] = None,
    as_json: Json = False,
    db: Db = STORE,
) -> None:
    """List every name, unless filtered.

    Example: placedict list --origin mined --places --sort place_score --limit 20
    """
    wanted = NameFilter(
        search=search,
        source=source,
        kind=kind,
        origin=origin,
        decision=decision,
        decided=decided,
        is_landmark=landmarks,
        is_place=places,
        min_score=min_score,
        cluster=cluster,
        reason=reason,
        profile=profile,
        sort=sort,
        reverse=reverse,
    )
    with console.working_on(db) as project:
        records = islice(project.names(wanted, auto=auto), limit)
        if as_json:
            console.show_json(dict(zip(_KEYS, _values(record), strict=True)) for record in records)
        else:
            header = ("name", "reading", "kind", "uses", "place", "landmark", "alias of", "status")
            console.show_table(chain([header], map(_row, records)))


def _row(record: NameRecord) -> tuple[object, ...]:
    scores = (None if score is None else f"{score:.2f}" for score in (record.place_score, record.landmark_score))
    formal = record.alias_of and record.alias_of + "?" * record.alias_is_suggested
    return record.name, record.reading, record.kind, record.count, *scores, formal, record.decision or record.reason


def explain(name: str, as_json: Json = False, db: Db = STORE) -> None:
    """Show all that is known of a name. That includes why it is or is not exported.

    Example: placedict explain 三小牛町
    """
    with console.working_on(db) as project:
        found = project.explain(name)
    record = found.record
    if as_json:
        entries = [{"source": source, **entry._asdict()} for source, entry in found.entries]
        console.show_json(
            [asdict(found) | {"entries": entries, "neighbours": [word._asdict() for word in found.neighbours]}]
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
        ("Listed", describe.listings(found)),
        *(
            ("", " ".join(filter(None, (entry.area, entry.name, entry.reading, f"({source})"))))
            for source, entry in found.entries[:_SHOWN_ENTRIES]
        ),
        ("Nearest", describe.neighbours(found)),
        ("Cluster", describe.cluster(record)),
        ("Co-words", " ".join(found.cowords)),
        *(("Example", example) for example in found.examples),
        *(("Decision", f"{state.made_at} {state.decision or 'undecided'}") for state in found.history),
    ]
    console.show_table(row for row in rows if row[1])


def similar(
    name: str, count: Annotated[int, typer.Option(min=1, help="How many.")] = 10, as_json: Json = False, db: Db = STORE
) -> None:
    """Show the words that are used most like a name.

    Example: placedict similar 三茶
    """
    with console.working_on(db) as project:
        words = project.similar(name, count)
    if as_json:
        console.show_json(word._asdict() for word in words)
    else:
        console.show_table((f"{word.similarity:.2f}", word.name, "known place" * word.known_place) for word in words)


def clusters(as_json: Json = False, db: Db = STORE) -> None:
    """List the clusters of words around known places.

    Example: placedict clusters
    """
    with console.working_on(db) as project:
        found = project.clusters(shown=5)
    if not found:
        console.say("There are no clusters yet. Run `placedict discover`.")
    elif as_json:
        console.show_json(map(asdict, found))
    else:
        rows = (
            (
                one.number,
                f"{one.ratio:.2f}",
                one.size,
                " ".join([*(f"{name}*" for name in one.known[:2]), *one.unlisted]),
            )
            for one in found
        )
        console.show_table([("cluster", "ratio", "words", "names (* known place)"), *rows])
