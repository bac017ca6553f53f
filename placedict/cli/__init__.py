"""The command line: it parses, calls the API and displays."""

import gc
import os
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import NoReturn

import typer

from placedict.cli import console
from placedict.errors import PlacedictError
from placedict.runtime.own_process import claim_process
from placedict.runtime.shell import expanded
from placedict.runtime.streams import is_closed_pipe

# In the order of --help. Each is the function of that name in the module of that name.
COMMANDS = """demo count build get ingest discover score review export tag status list explain similar clusters decide
    place decisions forget lint diff train evaluate""".split()


def application(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Find, count and map the places in Japanese text, and build place-name dictionaries that do no harm.\n\n"
        "Start with `placedict tag --text 三茶で飲む`, or `placedict demo`.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        # Without one, Typer would take a lone command for the whole program.
        callback=lambda: None,
    )
    for command in commands:
        name = "list_names" if command == "list" else command
        module = import_module(f"placedict.cli.{name}")
        if command == "evaluate":
            app.add_typer(module.app, name=command)
        else:
            app.command(command)(getattr(module, name))
    return app


def main() -> None:
    console.set_up_streams()
    claim_process()
    # gensim loads this if it is installed, and it opens a socket as it loads. No command uses it.
    sys.modules.setdefault("urllib3", None)  # type: ignore[arg-type]
    # Ended like an interruption, so that scratch files and workers are cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    arguments = list(expanded(sys.argv[1:])) if sys.platform == "win32" else sys.argv[1:]
    try:
        try:
            # Only the command that was asked for is loaded.
            application([command for command in arguments[:1] if command in COMMANDS] or COMMANDS)(arguments)
        finally:
            sys.stdout.flush()
            # Spares Python a last search for garbage on its way out.
            gc.freeze()
    except KeyboardInterrupt:
        _leave(130)
    except PlacedictError as error:
        _leave(1, str(error))
    except OSError as error:
        if is_closed_pipe(error):
            _leave(141)
        remedy = "Check that the disk has room, and that you may write there"
        _leave(1, f"{error.filename or 'A file'} could not be written ({error.strerror}). {remedy}.")


def _leave(status: int, problem: str | None = None) -> NoReturn:
    # Python flushes once more on its way out, and would complain of a closed pipe.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if problem:
        console.say(f"Error: {problem}")
    sys.exit(status)
