"""placedict status."""

from dataclasses import asdict
from typing import Any

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db, Json
from placedict.records import Queue

_QUEUE_CONTENTS = {
    Queue.RECENT: "new in the latest text",
    Queue.KNOWN: "known places",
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
    if found.to_pin:
        rows += [("To pin", f"{' '.join(found.to_pin[:10])}: each may mean several places; decide it with --place")]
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
