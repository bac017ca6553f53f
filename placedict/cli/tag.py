"""placedict tag."""

import codecs
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Encoding, Json, NoBuiltin, ProfileOption, RegionOption
from placedict.cli.text_input import TextColumns, Texts, as_file, check_input, is_pipe, pipe_bursts, text_options
from placedict.records import Profile
from placedict.runtime.progress import Progress, silent
from placedict.runtime.streams import is_file

if TYPE_CHECKING:
    from placedict.tag.batches import Batch, Source
    from placedict.tag.output import Form
    from placedict.tag.recipe import Recipe


def tag(
    file: Annotated[Path | None, typer.Argument(help="Lines of text, or a table. By default, standard input.")] = None,
    text: Texts = None,
    as_json: Json = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print a CSV row for each mention. The default for a table.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="The file to write. By default, standard output.")] = None,
    column: TextColumns = None,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    region: RegionOption = None,
    no_builtin: NoBuiltin = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Find the places in text, and say which each one is. Needs no store.

    Example: placedict tag --text 三茶で飲んだ --json
    """
    from placedict.files.tables.skipped import Skipped
    from placedict.tag.batches import batches_of, describe, line_batches, sources_in
    from placedict.tag.recipe import Recipe

    if as_json and as_csv:
        raise typer.BadParameter("Give --json or --csv, not both.")
    check_input(file, text, column)
    console.check_optional_store(db)
    recipe = Recipe.of(db, profile, auto, region, not no_builtin)
    form: Form | None = "json" if as_json else "csv" if as_csv else None
    with _written_to(out) as stream:
        if text or (is_pipe(file) and not column):
            bursts = [line_batches([text])] if text else pipe_bursts(file, encoding)
            _write(stream, recipe, bursts, [], form or "brackets", silent)
            return
        with as_file(file) as path, console.progress_display() as progress:
            sources = sources_in(path, text_options(column, encoding), skipped := Skipped())
            form = form or ("csv" if any(source.table for source in sources) else "brackets")
            # A bar would be torn by the lines that scroll past it.
            shown = silent if stream.isatty() else progress
            _write(stream, recipe, [batches_of(sources, skipped)], sources, form, shown)
    for note in describe(sources, skipped):
        console.say(note)


@contextmanager
def _written_to(out: Path | None) -> Iterator[IO[bytes]]:
    """Windows PowerShell garbles Japanese that is redirected, so a file can also be named."""
    if out is None:
        yield sys.stdout.buffer
        return
    from placedict.files.outputs import check_room, write_outputs
    from placedict.runtime.scratch import scratch_folder

    if out.is_dir():
        raise typer.BadParameter(f"{out} is a folder. Give a file's name.", param_hint="--out")
    check_room(out.parent, [out.name])
    with scratch_folder() as folder:
        with (folder / out.name).open("wb") as stream:
            yield stream
        write_outputs(out.parent, [folder / out.name])
    console.say(f"Wrote {out}")


def _write(
    stream: IO[bytes],
    recipe: "Recipe",
    bursts: Iterable[Iterator["Batch"]],
    sources: Sequence["Source"],
    form: "Form",
    progress: Progress,
) -> None:
    from placedict.tag.all_cores import on_all_cores
    from placedict.tag.output import Output

    output = Output.of(form, sources, is_for_terminal=stream.isatty())
    header = output.header()
    # Excel takes a file without a byte-order mark to be Shift JIS. A pipe gets none.
    if header and is_file(stream) and stream.tell() == 0:
        header = codecs.BOM_UTF8 + header
    for batches in bursts:
        for printed in on_all_cores(recipe, batches, output, progress):
            stream.write(header + printed)
            stream.flush()
            header = b""
    stream.write(header)
