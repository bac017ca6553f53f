"""tag, diff and lint."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Dicdir, Encoding, Json, ProfileOption
from placedict.records import Profile, Span, TaggedText

TextArgument = Annotated[Path | None, typer.Argument(help="Text, one item on each line. By default, standard input.")]


def tag(
    file: TextArgument = None,
    as_json: Json = False,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Find the places in text.

    Example: echo 三茶で飲んだ | placedict tag --json
    """
    with console.working_on(db) as project:
        for tagged in project.tagger(profile=profile, auto=auto).tag_blocks(_blocks(file, encoding)):
            if as_json:
                console.show_json({"text": text, "spans": list(map(_span_fields, spans))} for text, spans in tagged)
            else:
                console.show("\n".join(map(_bracketed, tagged)))
            sys.stdout.flush()


def _span_fields(span: Span) -> dict[str, object]:
    return {name: getattr(span, name) for name in Span.__slots__}


def _bracketed(tagged: TaggedText) -> str:
    pieces, done = [], 0
    for span in tagged.spans:
        written = tagged.text[span.start : span.end]
        pieces += [
            tagged.text[done : span.start],
            f"[{written}]" if written == span.name else f"[{written}={span.name}]",
        ]
        done = span.end
    return "".join(pieces) + tagged.text[done:]


def diff(
    dictionary: Annotated[Path, typer.Argument(help="An export's folder, or a MeCab user dictionary's CSV.")],
    file: TextArgument = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 on any change, not only on damage.")] = False,
    as_json: Json = False,
    dicdir: Dicdir = None,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Show what a dictionary changes in a text. Names the entry behind each change. Exits with 1 on damage.

    Example: placedict diff out reviews.txt
    """
    changes = damaging = 0
    with console.working_on(db) as project:
        for change in project.diff(
            dictionary, (text for block in _blocks(file, encoding) for text in block), dicdir=dicdir
        ):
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


def lint(
    file: Annotated[Path, typer.Argument(help="A MeCab user dictionary's CSV.")],
    as_json: Json = False,
    dicdir: Dicdir = None,
    db: Db = STORE,
) -> None:
    """Find faults and harmful entries in a user dictionary. Exits with 1 if there are any.

    Example: placedict lint user.csv
    """
    with console.working_on(db) as project:
        faults = project.lint(file, dicdir=dicdir)
    if as_json:
        console.show_json(map(asdict, faults))
    else:
        for fault in faults:
            console.show(
                f"{file}:{fault.line}: {fault.surface}{': ' * bool(fault.surface)}{fault.problem}. {fault.remedy}."
            )
    console.say(f"{console.count(len(faults), 'fault')} found.")
    if faults:
        raise typer.Exit(1)


def _blocks(file: Path | None, encoding: str | None) -> Iterator[list[str]]:
    from placedict.files import stream_blocks, text_files

    if file is None or str(file) == "-":
        return stream_blocks(sys.stdin.buffer, "standard input", encoding or "utf-8")
    if file.is_fifo():
        return stream_blocks(file.open("rb"), str(file), encoding or "utf-8")
    return (block for one in text_files(file, encoding) for block in one.blocks())
