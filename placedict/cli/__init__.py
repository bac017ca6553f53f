"""The command line: it parses, calls the API and displays."""

import gc
import os
import signal
import sys
from typing import NoReturn

import typer

from placedict.cli import (
    build,
    clusters,
    console,
    count,
    decide,
    decisions,
    demo,
    diff,
    discover,
    evaluate,
    explain,
    export,
    forget,
    get,
    ingest,
    lint,
    list_names,
    place,
    review,
    score,
    similar,
    status,
    tag,
    train,
)
from placedict.errors import PlacedictError
from placedict.runtime.own_process import claim_process

app = typer.Typer(
    help="Build Japanese place-name dictionaries that help and do not harm. Start with `placedict demo`.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    count.count,
    build.build,
    get.get,
    ingest.ingest,
    discover.discover,
    score.score,
    review.review,
    export.export,
    tag.tag,
    status.status,
    list_names.list_names,
    explain.explain,
    similar.similar,
    clusters.clusters,
    decide.decide,
    place.place,
    decisions.decisions,
    forget.forget,
    lint.lint,
    diff.diff,
    train.train,
):
    app.command(command.__name__.removesuffix("_names"))(command)
app.add_typer(evaluate.app, name="evaluate")


def main() -> None:
    console.set_up_streams()
    claim_process()
    # gensim loads this if it is installed, and it opens a socket as it loads. No command uses it.
    sys.modules.setdefault("urllib3", None)  # type: ignore[arg-type]
    # Ended like an interruption, so that scratch files and workers are cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
            # Spares Python a last search for garbage on its way out.
            gc.freeze()
    except BrokenPipeError:
        _leave(141)
    except KeyboardInterrupt:
        _leave(130)
    except PlacedictError as error:
        _leave(1, str(error))
    except OSError as error:
        remedy = "Check that the disk has room, and that you may write there"
        _leave(1, f"{error.filename or 'A file'} could not be written ({error.strerror}). {remedy}.")


def _leave(status: int, problem: str | None = None) -> NoReturn:
    # Python flushes once more on its way out, and would complain of a closed pipe.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if problem:
        console.say(f"Error: {problem}")
    sys.exit(status)
