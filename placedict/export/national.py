"""The built-in places as names to export."""

from collections.abc import Iterable, Iterator

from placedict.japanese.lattice import parts, whole_word
from placedict.japanese.mecab import unidic
from placedict.japanese.variants import spelling_key
from placedict.places.builtin import Naming, builtin
from placedict.places.gazetteer import Gazetteer
from placedict.places.stored import national_record
from placedict.records import SITE_TYPES, NameRecord, Origin, Place, PlaceType, Source, SourceKind

CREDIT = Source(
    "built-in places",
    "",
    SourceKind.GAZETTEER,
    "built-in",
    "",
    0,
    "日本郵便; 歴史的行政区域データセットβ版 (ROIS-DS CODH, CC BY 4.0); 国土数値情報 via 情報試作室 (CC BY 4.0); "
    "GeoNames (CC BY 4.0); Unicode CLDR; placedict's own model-written lists",
)
# The shorter a name, the likelier it is to turn up by chance, and the better known its place must be.
_SHORT_NAME, _WELL_KNOWN = 3, 3


def with_builtin(records: Iterable[NameRecord], gazetteer: Gazetteer, *, points: bool) -> Iterator[NameRecord]:
    """The store's records, then the built-in names that it lacks. A decision stands, whoever lists the name."""
    rest = builtin().names()
    for record in records:
        if record.name in rest:
            rest.remove(record.name)
            listed = None if record.in_gazetteer else _record(record.name, gazetteer)
            if listed and record.decision:
                record.reading = record.reading or listed.reading
            elif listed:
                listed.count, listed.place_score, listed.sure_place = (
                    record.count,
                    record.place_score,
                    record.sure_place,
                )
                listed.reading = record.reading or listed.reading
                record = listed
        yield record
    unedited = Gazetteer()
    for name in sorted(rest):
        if points or builtin().has_besides_towns(spelling_key(name)):
            yield from filter(None, [_record(name, gazetteer if points else unedited)])
        else:
            yield _town(name)


def builtin_record(name: str) -> NameRecord | None:
    """The name as a national export has it."""
    return _record(name, Gazetteer())


def _town(name: str) -> NameRecord:
    """Without its point, which takes long to find."""
    readings = builtin().town_readings(spelling_key(name))
    reading = max(filter(None, readings), key=readings.count, default=None)
    return NameRecord(name, reading, Origin.BUILT_IN, "town", sites=len(readings), in_gazetteer=True)


def _record(name: str, gazetteer: Gazetteer) -> NameRecord | None:
    found = gazetteer.candidates(name)
    # An entry cannot read the context that tells an ordinary word from a nickname.
    if any(one.naming is Naming.ORDINARY_NICKNAME for one in found) or not any(_is_wanted(name, *one) for one in found):
        return None
    if _is_a_plain_phrase(name, found[0].place):
        return None
    record, best = national_record(name, found), found[0].place
    record.in_gazetteer = True
    # アメリカ and 欧州 are words in their own right, and a row would do nothing but change their lemma.
    if best.abroad and record.alias_of and whole_word(parts(unidic(), name), name):
        record.alias_of = None
    record.sure_landmark = best.type in SITE_TYPES and best.lat is not None and len(found) == 1 and len(name) > 2
    return record


def _is_a_plain_phrase(name: str, place: Place) -> bool:
    """As 西の湖 is. Only fame would make a reader take it for one place."""
    if (
        "の" not in name
        or len(name) > _SHORT_NAME + 1
        or place.prominence > _WELL_KNOWN
        or place.type is PlaceType.TOWN
    ):
        return False
    return [token.is_common_noun or token.surface for token in parts(unidic(), name)] == [True, "の", True]


def _is_wanted(name: str, place: Place, naming: Naming) -> bool:
    if naming is Naming.STEM:
        # Nobody listed it: the 中学校 of 中学校駅 is only a school.
        return False
    if place.abroad and place.type is PlaceType.MUNICIPALITY:
        return naming is Naming.FORMAL and place.prominence >= _WELL_KNOWN
    if naming is Naming.FORMAL or len(name) > _SHORT_NAME or place.type in (PlaceType.WARD, PlaceType.COUNTRY):
        return True
    return naming is Naming.NICKNAME or place.prominence > _WELL_KNOWN
