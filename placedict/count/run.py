"""Counting the texts of files on all cores, or those that a program holds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path

from placedict.count import outputs
from placedict.count.groups import keyer
from placedict.count.report import check_language
from placedict.count.tally import Tally
from placedict.errors import InputError
from placedict.files.outputs import check_room
from placedict.files.tables.reader import column_index
from placedict.files.tables.skipped import Skipped
from placedict.japanese.text import normalise
from placedict.records import Counts, IngestOptions, TaggedText
from placedict.runtime.progress import Progress
from placedict.tag.all_cores import on_all_cores
from placedict.tag.batches import Batch, Cell, Source, batches_of, describe, sources_in
from placedict.tag.columns import as_column, is_one
from placedict.tag.recipe import Recipe


def count_files(
    recipe: Recipe,
    files: Sequence[Path],
    out: Path | None,
    options: IngestOptions,
    progress: Progress,
    *,
    by: str | None,
    examples: bool,
    language: str | None,
) -> Counts:
    check_language(language)
    if out:
        check_room(out, outputs.FILES)
    skipped = Skipped()
    # A file that is named twice is counted once.
    distinct = {file.resolve(): file for file in files}.values()
    sources = [source for file in distinct for source in sources_in(file, options, skipped)]
    columns = [_group_column(source, by) for source in sources] if by else []
    # What the texts are grouped by is not itself a text, unless there is no other.
    for at, (source, column) in enumerate(zip(sources, columns, strict=False)):
        others = [one for one in source.text_columns if one != column]
        sources[at] = source._replace(text_columns=others or source.text_columns)
    batches = (_with_group(batch, columns) for batch in batches_of(sources, skipped))
    total = Tally(by=by, examples=examples)
    for tally in on_all_cores(recipe, batches, partial(_tallied, by, examples), progress):
        total.update(tally)
    counts = total.counts()
    counts = replace(counts, notes=(*describe(sources, skipped), *counts.notes))
    if not counts.texts:
        raise InputError(
            ", ".join(map(str, files)), None, "there is no text to count", "Check the file and its columns"
        )
    return outputs.write(counts, out, [file.resolve().name for file in files], language) if out else counts


def count_texts(
    recipe: Recipe, texts: Iterable[str | None] | str, by: Iterable[object] | None, *, examples: bool
) -> Tally:
    """`by` has a value for each text, or is one value for them all."""
    name = getattr(by, "name", None)
    tally = Tally(by=None if by is None else str(name or "group"), examples=examples)
    tagged, key = recipe.tagger().stream(texts), keyer(tally.by)
    groups = repeat(key(by)) if is_one(by) else map(key, as_column(by))
    for one, group in zip(tagged, groups, strict=not is_one(by)):
        tally.add(one, group)
    return tally


def _group_column(source: Source, by: str) -> int:
    if source.table is None:
        remedy = "Leave out --by, or give a table"
        raise InputError(str(source.file), None, f"it has only lines, and no column {by} to group by", remedy)
    column = column_index(source.table.headings, by)
    if column is None:
        remedy = f"Give --by one of: {', '.join(normalise(heading)[:30] for heading in source.table.headings[:40])}"
        raise InputError(source.table.file, None, f"it has no column {by} to group by", remedy)
    return column


def _with_group(batch: Batch, columns: Sequence[int]) -> Batch:
    """Of each row, only the cell to group by goes to the worker."""
    cells = [Cell(line, at, [row[columns[batch.source]]]) for line, at, row in batch.cells] if columns else []
    return batch._replace(cells=cells)


def _tallied(by: str | None, examples: bool, batch: Batch, tagged: list[TaggedText]) -> Tally:
    tally, key = Tally(by=by, examples=examples), keyer(by)
    groups = (key(cell.row[0]) for cell in batch.cells) if by else repeat("")
    for one, group in zip(tagged, groups, strict=False):
        tally.add(one, group)
    return tally
