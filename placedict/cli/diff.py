"""placedict diff."""

from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, Dicdir, Encoding, Json
from placedict.cli.text_input import TextArgument, Texts, check_input, text_blocks


def diff(
    dictionary: Annotated[
        Path, typer.Argument(help="An export's folder, or a user dictionary for MeCab, Sudachi or Kuromoji.")
    ],
    file: TextArgument = None,
    text: Texts = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 on any change, not only on damage.")] = False,
    as_json: Json = False,
    dicdir: Dicdir = None,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Show what a dictionary changes in a text. Names the entry behind each change. Exits with 1 on damage.

    Example: placedict diff out reviews.txt
    """
    check_input(file, text)
    changes = damaging = 0
    with console.working_on(db) as project:
        for change in project.diff(dictionary, text or chain.from_iterable(text_blocks(file, encoding)), dicdir=dicdir):
            changes, damaging = changes + 1, damaging + bool(change.damage)
            if as_json:
                console.show_json([asdict(change)])
            else:
                verdict = f"  DAMAGE: {change.damage}" if change.damage else ""
                console.show(
                    f"{change.line}: {'|'.join(change.before)} → {'|'.join(change.after)}  (entry "
                    f"{change.entry}){verdict}"
                )
    console.say(f"{console.count(changes, 'change')}, {damaging:,} damaging.")
    if damaging or (strict and changes):
        raise typer.Exit(1)
