"""placedict tag."""

import sys

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Encoding, Json, ProfileOption
from placedict.cli.text_input import TextArgument, text_blocks
from placedict.records import Profile, Span, TaggedText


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
        for tagged in project.tagger(profile=profile, auto=auto).tag_blocks(text_blocks(file, encoding)):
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
