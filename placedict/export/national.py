"""The built-in places as names to export."""

from collections.abc import Iterable, Iterator

from placedict.places.builtin import Naming, builtin
from placedict.places.gazetteer import Gazetteer
from placedict.places.stored import national_record
from placedict.records import SITE_TYPES, NameRecord, Place, PlaceType, Source, SourceKind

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


def with_builtin(records: Iterable[NameRecord], gazetteer: Gazetteer) -> Iterator[NameRecord]:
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
    yield from filter(None, (_record(name, gazetteer) for name in sorted(rest)))


def _record(name: str, gazetteer: Gazetteer) -> NameRecord | None:
    found = gazetteer.candidates(name)
    # An entry cannot read the context that tells an ordinary word from a nickname.
    if any(one.naming is Naming.ORDINARY_NICKNAME for one in found) or not any(_is_wanted(name, *one) for one in found):
        return None
    record, best = national_record(name, found), found[0].place
    record.in_gazetteer = True
    record.sure_landmark = best.type in SITE_TYPES and best.lat is not None and len(found) == 1 and len(name) > 2
    return record


def _is_wanted(name: str, place: Place, naming: Naming) -> bool:
    if naming is Naming.STEM:
        # Nobody listed it: the 中学校 of 中学校駅 is only a school.
        return False
    if place.abroad and place.type is PlaceType.MUNICIPALITY:
        return naming is Naming.FORMAL and place.prominence >= _WELL_KNOWN
    if naming is Naming.FORMAL or len(name) > _SHORT_NAME or place.type in (PlaceType.WARD, PlaceType.COUNTRY):
        return True
    return naming is Naming.NICKNAME or place.prominence > _WELL_KNOWN
