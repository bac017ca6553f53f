"""report.html: one file with the counts, the map's outline and plotly.js inside it."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from placedict.errors import PlacedictError
from placedict.places.rows import DATA, read_rows
from placedict.records import Counts, PlaceCount

PAGE = Path(__file__).with_name("page")
TILES = "https://cyberjapandata.gsi.go.jp/xyz/pale/"
_SCRIPTS = ("text.js", "map.js", "table.js", "detail.js", "main.js")
_SHOWN_SPELLINGS = 30


def check_language(language: str | None) -> None:
    if language not in (None, "ja", "en"):
        raise PlacedictError(f"The report cannot be written in {language}. Give ja or en.")


def report(counts: Counts, sources: Sequence[str], language: str | None) -> str:
    from plotly.offline import get_plotlyjs

    check_language(language)
    numbers = {group.name: at for at, group in enumerate(counts.groups)}
    ranks = {place.id: at for at, place in enumerate(counts.places)}
    areas = [row for row in read_rows(DATA / "areas.tsv") if row.id.startswith("jp:")]
    centres = {row.area + row.name: {"lat": float(row.lat), "lon": float(row.lon)} for row in areas}
    data = {
        "language": language,
        "sources": sources,
        "tiles": TILES,
        "totals": [counts.texts, counts.texts_with_places, counts.mentions],
        "by": counts.by,
        "groups": counts.groups,
        "periods": len(counts.periods),
        "tables": {name: [_row(one, numbers) for one in getattr(counts, name)] for name in ("places", "unlinked")}
        | {
            name: [_row(one, numbers) | centres.get(one.area, {}) for one in getattr(counts, name)]
            for name in ("municipalities", "prefectures")
        },
        "changes": counts.changes
        and counts.changes._asdict()
        | {
            name: [(ranks[one.place.id], *one[1:]) for one in getattr(counts.changes, name)]
            for name in ("rising", "new")
        },
        "towns": [
            (row.name, round(float(row.lat), 3), round(float(row.lon), 3))
            for row in sorted(areas, key=lambda row: -float(row.prominence or 0))
            if row.area
        ],
    }
    plotly, script = get_plotlyjs(), "\n".join(map(_part, _SCRIPTS))
    return Template(_part("report.html")).substitute(
        # The browser runs these two scripts and no other, and can fetch nothing but the tiles.
        hashes=" ".join(map(_hash, (plotly, script))),
        tiles=TILES,
        style=_part("report.css"),
        outline=_part("outline.json"),
        words=_part("words.json"),
        # With no "<" in it, no text can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        plotly=plotly,
        script=script,
    )


def _row(place: PlaceCount, numbers: dict[str, int]) -> dict[str, object]:
    row = place._asdict() | {
        "spellings": list(place.spellings.items())[:_SHOWN_SPELLINGS],
        "by_group": {numbers[name]: pair for name, pair in place.by_group.items()},
    }
    return {key: value for key, value in row.items() if value or value == 0}


def _part(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
