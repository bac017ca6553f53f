"""The report beside each export. It names no path and quotes no corpus, so it can be passed on with the files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from placedict.records import ExportOptions, NameRecord, Source


@dataclass(frozen=True)
class Contents:
    records: Sequence[NameRecord]
    """Every name that the profile has, with a row or not."""
    with_rows: int
    rows: int
    harms: Mapping[str, str]
    guards: Sequence[str] = ()
    derived_readings: Mapping[str, str] | None = None
    unguarded: Mapping[str, str] | None = None


def report_text(contents: Contents, options: ExportOptions, waiting: int, sources: Sequence[Source]) -> str:
    return "".join(f"{line}\n" for line in _lines(contents, options, waiting, sources))


def _lines(contents: Contents, options: ExportOptions, waiting: int, sources: Sequence[Source]) -> Iterator[str]:
    flags = ", --auto" * options.auto + ", --national" * options.national
    yield f"placedict export: format {options.format}, profile {options.profile}{flags}"
    yield f"\n{contents.with_rows:,} names in {contents.rows:,} rows"
    yield f"{len(contents.records) - contents.with_rows:,} names need no row, and are read as before"
    yield f"{len(contents.harms):,} names withheld"
    yield f"{waiting:,} candidates wait for review"
    yield "\nWhy names went in"
    yield from (
        f"  {reason}\t{count:,}" for reason, count in sorted(Counter(one.reason for one in contents.records).items())
    )
    yield "\nSources and credits"
    yield from (f"  {source.name}\t{source.kind}\t{source.credit or 'no credit recorded'}" for source in sources)
    sections = {
        "Withheld: accept one with `placedict decide NAME place`": [
            f"{name}\t{why}" for name, why in contents.harms.items()
        ],
        "Protective rows, which keep these words whole": list(contents.guards),
        "Damage that remains: a protective row would have done its own": [
            f"{name}\t{why}" for name, why in (contents.unguarded or {}).items()
        ],
        "Derived readings: UniDic's guess, confirmed by no source or person": [
            f"{name}\t{reading}\tderived" for name, reading in (contents.derived_readings or {}).items()
        ],
    }
    for title, lines in sections.items():
        if lines:
            yield f"\n{title}"
            yield from (f"  {line}" for line in sorted(lines))
