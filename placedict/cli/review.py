"""placedict review."""

import signal
import sys
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db
from placedict.errors import PlacedictError
from placedict.records import Queue


def review(
    queue: Annotated[Queue | None, typer.Option(help="By default, the most useful one that is not empty.")] = None,
    db: Db = STORE,
) -> None:
    """Decide names on a screen that shows all the evidence.

    Example: placedict review --queue withheld
    """
    import asyncio

    from placedict.project import Project
    from placedict.tui.app import ReviewApp

    app = ReviewApp(Project(db), queue)
    if not sys.stdin.isatty():
        raise PlacedictError("Review needs a terminal. In a script, use `placedict decide`.")

    def leave(*_: object) -> None:
        # An interruption raised at any point of the event loop can be swallowed there.
        try:
            asyncio.get_running_loop().call_soon_threadsafe(lambda: app.exit(return_code=130))
        except RuntimeError:
            raise KeyboardInterrupt from None

    for number in signal.Signals:
        if signal.getsignal(number) is signal.default_int_handler:
            signal.signal(number, leave)
    app.run()
    if app.return_code:
        raise typer.Exit(app.return_code)
    if app.session.decided:
        console.say(f"Decided {console.count(app.session.decided, 'name')}. Next: placedict export out")
