"""Asking what a table is, with its columns and the very options that would settle it."""

from collections.abc import Iterator, Mapping

from placedict.errors import InputError
from placedict.files.tables.headings import SEVERAL, heading_key
from placedict.files.tables.profiles import Profile
from placedict.files.tables.table import PLAIN, Table
from placedict.japanese.looks import Look
from placedict.japanese.text import normalise
from placedict.records import SourceKind
from placedict.runtime.shell import command_line

MAIN_ROLES = {SourceKind.CORPUS: "text", SourceKind.QUERIES: "query"}
_MEANINGS = {
    SourceKind.GAZETTEER: "known places",
    SourceKind.NAMES: "candidates, to review",
    SourceKind.CORPUS: "running text",
    SourceKind.QUERIES: "a query log",
}
_SHOWN_COLUMNS, _SHOWN_LENGTH = 25, 24


def question(table: Table, kind: SourceKind | None, chosen: Mapping[str, str]) -> InputError:
    if not any(profile.values for profile in table.profiles):
        problem = "it holds nothing under its header" if table.header_line else "it is empty"
        return InputError(table.file, None, problem, "Check that it was saved or downloaded whole")
    lines = []
    if table.format != PLAIN or chosen:
        shown = sorted(table.profiles, key=lambda one: not one.is_wordy)[:_SHOWN_COLUMNS]
        lines = ["Its columns, with a value of each:"]
        lines += [
            f"  {_name(table, one)}: {''.join(one.values[:1])[:_SHOWN_LENGTH]}"
            for one in table.profiles
            if one in shown
        ]
    options = list(_options(table, kind))
    lines += ["Run it again with one of:" if options else "None of them holds words; check that it is the right file"]
    return InputError(table.file, None, _problem(table, kind, chosen), "\n".join([*lines, *options]))


def _problem(table: Table, kind: SourceKind | None, chosen: Mapping[str, str]) -> str:
    known = {heading_key(heading) for heading in table.headings}
    if missing := [one for some in chosen.values() for one in some.split(SEVERAL) if heading_key(one) not in known]:
        return f"no header has the columns {', '.join(missing)}"
    if "people" in table.columns and kind not in MAIN_ROLES:
        return f"the column {normalise(table.headings[table.columns['people'][0]])} seems to hold people, not places"
    if "perhaps people" in table.columns and kind is None:
        return "its names may be those of people, at their homes"
    if kind is None:
        return "it could be more than one kind of file"
    return f"the {MAIN_ROLES.get(kind, 'name')} column is not clear"


def _options(table: Table, kind: SourceKind | None) -> Iterator[str]:
    wordy = [one for one in table.profiles if one.is_wordy or one.japanese]
    for wanted in [kind] if kind in _MEANINGS else _MEANINGS:
        role = MAIN_ROLES.get(wanted, "name")
        # The kind may be settled by a command that has no --as.
        stated = "" if wanted is kind else f"--as {wanted} "
        if table.format == PLAIN and not table.has_header:
            yield f"  {stated or 'no --column '} ({_MEANINGS[wanted]})"
            continue
        judged = [table.profiles[index] for index in table.columns.get(role, ())][:1]
        judged += [table.profiles[index] for index in table.columns.get("rival", ()) if role == "name"]
        short = [one for one in wordy if one.looks(Look.SENTENCE) < 0.5 and max(map(len, one.values)) < 100]
        longest = sorted(wordy, key=lambda one: -sum(map(len, one.values)) * (one.japanese + 0.1))
        for one in judged or (short if role == "name" else longest)[: 3 if kind else 1]:
            yield f"  {stated}--column {command_line(f'{role}={_name(table, one)}')}  ({_MEANINGS[wanted]})"


def _name(table: Table, profile: Profile) -> str:
    """A number stands for a heading that is empty, repeated or too long to type."""
    heading = normalise(profile.heading)
    is_unique = [heading_key(one) for one in table.headings].count(heading_key(heading)) == 1
    return heading if heading_key(heading) and is_unique and len(heading) <= 40 else str(profile.index + 1)
