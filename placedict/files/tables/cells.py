"""What people write in a cell for nothing, for the same again, and for a point."""

import re
from functools import lru_cache

from placedict.japanese.text import normalise

NONE_WORDS = frozenset(
    """- -- ー ― — ‐ − * / ? × null none n/a na #n/a nan \\n #value! #ref! なし 無 無し ナシ 特になし
    特に無し とくになし 特にありません 該当なし 該当無し 不明 未定 未設定 非公開 非公表 (なし) (空白) (空欄)""".split()
) | {"", "(not set)"}
DITTO_MARKS = frozenset(("〃", "々", "仝", "同上", "同前", "上に同じ", "′′", "''", '"', "”", "↑"))
FOOTERS = ("total", "grand total", "合計", "総計", "総数", "小計", "計", "```")

_DEGREES = re.compile(
    r"(?P<before>[NSEW]|[北南]緯|[東西]経)? ?(?P<degrees>-?\d{1,3}(?:\.\d+)?) ?(?:[°度゚゜º:̊ ]+|$|(?=[NSEW]$))"
    r"(?:(?P<minutes>[0-5]?\d(?:\.\d+)?) ?(?:['’′分:́ ]+|$))?"
    r"(?:(?P<seconds>[0-5]?\d(?:\.\d+)?) ?[\"”″'′秒]*(?P<fraction>(?<=秒)\d+)?)? ?(?P<after>[NSEW])?"
)
_DOTTED = re.compile(r"(\d{1,3})\.([0-5]?\d)\.([0-5]?\d(?:\.\d+)?)")
_WKT_PAIR = re.compile(r"(-?\d+(?:\.\d+)?) (-?\d+(?:\.\d+)?)")
_PAIR = re.compile(r"(?:^[(\[]?|[@=])(-?\d+\.\d+)(?: ?[,;/] ?| )(-?\d+\.\d+)(?:[)\]]?$|[,&])")


@lru_cache(maxsize=4096)
def cell_value(cell: str) -> str:
    """Normalised, and empty if it says that there is nothing."""
    value = normalise(cell)
    return "" if value.lower() in NONE_WORDS else value


def degrees(value: str) -> float | None:
    """From 36.5621, 36,5621, 36°33'43.6", 北緯36度33分43秒6 or 36.33.43.6."""
    value = value.replace("−", "-").strip(", .").replace(",", ".")
    try:
        return float(value)
    except ValueError:
        pass
    if dotted := _DOTTED.fullmatch(value):
        value = " ".join(dotted.groups())
    if not (match := _DEGREES.fullmatch(value)):
        return None
    seconds = float((match["seconds"] or "0") + (f".{match['fraction']}" if match["fraction"] else ""))
    size = abs(float(match["degrees"])) + float(match["minutes"] or 0) / 60 + seconds / 3600
    is_negative = match["degrees"][0] == "-" or (match["before"] or match["after"] or "N")[0] in "SW南西"
    return round(-size if is_negative else size, 7)


def point_in(value: str) -> tuple[float, float] | None:
    """The latitude and longitude in one cell: WKT, a pair of numbers, or a map's URL."""
    if re.match(r"(?i)\"?(<\S+> )?(multi)?(point|linestring|polygon)", value):
        pairs = [(float(lat), float(lon)) for lon, lat in dict.fromkeys(_WKT_PAIR.findall(value))]
        return (mean([lat for lat, _ in pairs]), mean([lon for _, lon in pairs])) if pairs else None
    pair = _PAIR.search(value)
    return (float(pair[1]), float(pair[2])) if pair else None


def mean(numbers: list[float]) -> float:
    return round(sum(numbers) / len(numbers), 7)


def is_japans_latitude(number: float | None) -> bool:
    return number is not None and 20 <= number <= 46


def is_japans_longitude(number: float | None) -> bool:
    return number is not None and 122 <= number <= 154
