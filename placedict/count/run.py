"""Counting the texts of files on all cores, or those that a program holds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, repeat
from pathlib import Path

from placedict.count import outputs
from placedict.count.groups import keyer
from placedict.count.report import check_language
from placedict.count.tally import Tally
from placedict.errors import InputError
from placedict.files.outputs import check_room
from placedict.records import Counts, IngestOptions, TaggedText
from placedict.runtime.progress import Progress
from placedict.tag.all_cores import on_all_cores
from placedict.tag.batches import Batch, Source, batches_of, sources_in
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
    if by:
        options = replace(options, columns=options.columns | {"by": by})
    # A file that is named twice is counted once.
    sources = [one for file in {file.resolve(): file for file in files}.values() for one in sources_in(file, options)]
    total = Tally(by=by, examples=examples)
    for tally in on_all_cores(recipe, _with_groups(sources, by), partial(_tallied, by, examples), progress):
        total.update(tally)
    counts = total.counts()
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
    tagged, key = chain.from_iterable(recipe.tagger().tag_blocks([texts])), keyer(tally.by)
    groups = repeat(key(by)) if is_one(by) else map(key, as_column(by))
    for one, group in zip(tagged, groups, strict=not is_one(by)):
        tally.add(one, group)
    return tally


def _with_groups(sources: Sequence[Source], by: str | None) -> Iterator[Batch]:
    """Of each row, only the cell to group by goes to the worker."""
    for batch in batches_of(sources):
        table = sources[batch.source].table
        at = table.columns["by"][0] if table and by else None
        yield batch._replace(cells=[] if at is None else [cell._replace(row=[cell.row[at]]) for cell in batch.cells])


def _tallied(by: str | None, examples: bool, batch: Batch, tagged: list[TaggedText]) -> Tally:
    tally, key = Tally(by=by, examples=examples), lru_cache(None)(keyer(by))
    groups = (key(cell.row[0]) for cell in batch.cells) if by else repeat("")
    for one, group in zip(tagged, groups, strict=False):
        tally.add(one, group)
    return tally
