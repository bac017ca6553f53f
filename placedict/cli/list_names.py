"""placedict list."""

import sys
from itertools import chain, islice
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Json
from placedict.records import Decision, NameFilter, NameRecord, Origin, Profile, Reason, SortKey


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
        if as_json and limit is None:
            sys.stdout.buffer.writelines(project.dump_names(wanted, auto=auto))
        elif as_json:
            from placedict.review.name_dump import json_lines

            sys.stdout.buffer.writelines(json_lines([record]) for record in records)
        else:
            header = ("name", "reading", "kind", "uses", "place", "landmark", "alias of", "status")
            console.show_table(chain([header], map(_row, records)))


def _row(record: NameRecord) -> tuple[object, ...]:
    scores = (None if score is None else f"{score:.2f}" for score in (record.place_score, record.landmark_score))
    formal = record.alias_of and record.alias_of + "?" * record.alias_is_suggested
    return record.name, record.reading, record.kind, record.count, *scores, formal, record.decision or record.reason
