"""placedict tag."""

import sys

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Encoding, Json, NoBuiltin, ProfileOption, RegionOption
from placedict.cli.text_input import TextArgument, text_blocks
from placedict.records import Profile, Span, TaggedText


def tag(
    file: TextArgument = None,
    as_json: Json = False,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    region: RegionOption = None,
    no_builtin: NoBuiltin = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Find the places in text, and say which each one is. Needs no store.

    Example: echo 三茶で飲んだ | placedict tag --json
    """
    with console.working_on(db) as project:
        console.note_missing_store(db)
        tagger = project.tagger(profile=profile, auto=auto, region=region, builtin=not no_builtin)
        for tagged in tagger.tag_blocks(text_blocks(file, encoding)):
            if as_json:
                console.show_json({"text": text, "spans": list(map(_span_fields, spans))} for text, spans in tagged)
            else:
                console.show("\n".join(map(_bracketed, tagged)))
            sys.stdout.flush()


def _span_fields(span: Span) -> dict[str, object]:
    fields = {name: getattr(span, name) for name in Span.__slots__}
    return fields | {"candidates": [one._asdict() for one in span.candidates]}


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
