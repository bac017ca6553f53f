"""The spaCy component `placedict`. spaCy finds it by an entry point, so nothing of ours need be imported."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spacy import tokens
from spacy.language import Language

from placedict.records import SITE_TYPES, PlaceType, Span
from placedict.tag.recipe import Recipe

NAME = "placedict"
_FIELDS = ("name", "lat", "lon", "radius_km", "type", "prefecture", "municipality", "confidence")
_POLITICAL = frozenset(list(PlaceType)[: list(PlaceType).index(PlaceType.TOWN) + 1]) - {PlaceType.REGION}


def _key(entity: tokens.Span) -> str:
    return f"{NAME}:{entity.start_char}:{entity.end_char}"


def _place_of(entity: tokens.Span) -> dict[str, object] | None:
    place: dict[str, object] | None = entity.doc.user_data.get(_key(entity))
    return place


# Plain values in user_data, so that a Doc can be saved, and sent between processes.
tokens.Span.set_extension("place", getter=_place_of, force=True)


class PlaceEntities:
    """Sets `doc.ents` and `doc.spans["placedict"]`. Entities that overlap none of ours stay."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def __call__(self, doc: tokens.Doc) -> tokens.Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[tokens.Doc], *, batch_size: int = 1_000) -> Iterator[tokens.Doc]:
        rest = iter(docs)
        while some := list(islice(rest, batch_size)):
            for doc, tagged in zip(some, self._recipe.tagger().tag_all(doc.text for doc in some), strict=True):
                _annotate(doc, tagged.spans)
                yield doc


@Language.factory(
    NAME,
    default_config={"db": None, "region": None, "profile": "places", "auto": False, "builtin": True},
    assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob", "token.ent_kb_id"],
)
def make(
    nlp: Language, name: str, db: str | None, region: str | None, profile: str, auto: bool, builtin: bool
) -> PlaceEntities:
    return PlaceEntities(Recipe.of(Path(db) if db else None, profile, auto, region, builtin, needs_store=bool(db)))


def _annotate(doc: tokens.Doc, spans: Iterable[Span]) -> None:
    entities: list[tokens.Span] = []
    for span in spans:
        # An entity is made of whole tokens, and the tokeniser may have cut elsewhere: 金沢 in 金沢市内.
        entity = doc.char_span(span.start, span.end, _label(span.type), span.id or "", alignment_mode="expand")
        if entity is not None and not (entities and entity.start < entities[-1].end):
            fields = {"id": span.id, "start": span.start, "end": span.end} | {
                key: getattr(span, key) for key in _FIELDS
            }
            doc.user_data[_key(entity)] = fields | {"type": span.type.value}
            entities.append(entity)
    taken = {token.i for entity in entities for token in entity}
    others = [entity for entity in doc.ents if taken.isdisjoint(range(entity.start, entity.end))]
    overlapped = [entity for entity in doc.ents if entity not in others]
    # Other tokens are left as they are, so that a recogniser later in the pipeline may still label them.
    doc.set_ents([], outside=overlapped, default="unmodified")
    doc.set_ents(entities, default="unmodified")
    doc.spans[NAME] = entities


def _label(kind: PlaceType) -> str:
    """OntoNotes' labels, which spaCy's own Japanese models use."""
    return "GPE" if kind in _POLITICAL else "FAC" if kind in SITE_TYPES else "LOC"
