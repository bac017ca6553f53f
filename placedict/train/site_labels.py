"""Labels that lists of sites imply: a name at one site is a landmark, and a name at many is not."""

from collections import defaultdict
from collections.abc import Iterable

from placedict.japanese.mecab import unidic
from placedict.places.rows import DATA, read_rows
from placedict.records import Entry, Example, PlaceType

_MANY_SITES = 3
# Whether one of these is a point is a matter of opinion.
_DOUBTFUL = (PlaceType.DISTRICT, PlaceType.ISLAND, PlaceType.RIVER)


def by_sites(entries: Iterable[Entry]) -> list[Example]:
    """A name at two sites gets no label, and nor does one that may also be an ordinary word or a town."""
    sites = defaultdict(set)
    for entry in entries:
        sites[entry.name].add(entry.area)
    return [
        Example(name, len(areas) == 1)
        for name, areas in sites.items()
        if len(areas) >= _MANY_SITES or (len(areas) == 1 and len(unidic().surfaces(name)) > 1)
    ]


def built_in_sights() -> list[Example]:
    rows = [row for path in sorted(DATA.glob("sights/*.tsv")) for row in read_rows(path)]
    return by_sites(Entry(row.name, area=row.area) for row in rows if row.type not in _DOUBTFUL)
