"""What each stage says when it is done."""

from collections.abc import Sequence

from placedict.cli.console import count, say, show
from placedict.records import DiscoverReport, ExportReport, IngestReport, ScoreReport, Source, SourceKind

_UNITS = {SourceKind.CORPUS: "texts", SourceKind.QUERIES: "queries", SourceKind.VECTORS: "words"}
_SHOWN = 8


def described(source: Source) -> str:
    return f"{source.kind} ({source.format}), {source.size:,} {_UNITS.get(source.kind, 'entries')}"


def ingested(report: IngestReport) -> None:
    say(f"{report.source.name}: {'unchanged' if report.unchanged else described(report.source)}")
    for note in report.notes:
        say(f"  {note}")
    if report.replaced:
        say(f"  replaces {', '.join(report.replaced)}")
    if report.added or report.removed:
        say(f"  {count(len(report.added), 'name')} added{_some(report.added)}")
        say(f"  {count(len(report.removed), 'name')} removed{_some(report.removed)}")
    if report.some_names:
        say(f"  such as: {', '.join(report.some_names)}")


def discovered(report: DiscoverReport) -> None:
    say(f"Judged {count(report.candidates, 'word')} against {count(report.seeds, 'known place')}.")
    say(f"Found {count(report.new_places, 'new name')} of places{_some(report.top, report.new_places)}")
    if report.known_places:
        say(f"Also {report.known_places:,} that MeCab or the built-in data has: placedict review --queue known")
    if report.region:
        say(f"Names were located for a text about {report.region}; --region names another area.")
    for note in report.notes:
        say(note)


def scored(report: ScoreReport) -> None:
    model = f"the shipped model {report.model.name}" if report.model.shipped else report.model.name
    say(f"Scored {count(report.scored, 'name')} with {model}; {report.already_fresh:,} were already up to date.")
    say(f"{count(report.landmarks, 'name')} in the store look like landmarks.")


def exported(report: ExportReport) -> None:
    files = ", ".join(report.files)
    say(f"{report.folder} is up to date: {files}" if report.unchanged else f"Wrote {files} to {report.folder}")
    say(f"  {count(report.names, 'name')} in {count(report.rows, 'row')}; {report.already_known:,} need no row")
    say(f"  {report.withheld:,} withheld as harmful; {report.waiting:,} waiting for review")
    for note in report.notes:
        say(note)
    if "," in str(report.folder) and report.usage.startswith("mecab"):
        say("MeCab reads a comma in a path as a separator, so move the folder before loading it.")
    say("Use it with:")
    show(report.usage)


def _some(names: Sequence[str], out_of: int = 0) -> str:
    shown = names[:_SHOWN]
    return f": {' '.join(shown)}{' ...' * (max(len(names), out_of) > len(shown))}" if names else ""
