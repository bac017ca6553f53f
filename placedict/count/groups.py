"""The groups of --by: a column's values or, if they are dates, their months.

A worker shortens each cell to a key. What a key such as 03/04/2024 means is settled at the end, by the whole column.
"""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from placedict.japanese.text import normalise

_JAPAN = timezone(timedelta(hours=9))
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_NAMED = rf"(?P<month>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_ZONE = r"(?P<zone>z|utc|gmt|jst)? ?(?P<offset>[-+]\d\d?:?(?:\d\d)?)?"
_CLOCK = rf"(?P<hour>\d\d?):(?P<minute>\d\d)[:.\d]* ?(?P<half>[ap]m)? ?{_ZONE}"
_TIME = rf"(?:(?:[t ,_]+| at |(?<=日)){_CLOCK}|(?:[ (頃ご午]|(?<=日)).*|)(?: .*)?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<year>\d{{4}}) ?[-/.年 ] ?(?P<month>\d\d?)(?: ?[-/.月 ] ?(?P<day>\d\d?)日?|月[^\d]*)?{_TIME}",
        rf"(?P<year>\d{{4}})(?P<month>\d\d)(?P<day>\d\d)(?:[t ]\d{{4,6}}z?|\d{{6}}|[t ]{_CLOCK})",
        rf"(?P<era>{'|'.join(_ERAS)}) ?(?P<year>\d\d?|元)(?:年 ?|[-/.](?=\d+[-/.]))(?P<month>\d\d?)[-/.月].*",
        r"(?P<year>\d\d)年 ?(?P<month>\d\d?)月.*",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        # X's archives; then Jan 5, 2024; then 5 Jan 2024 and Excel's 5-Jan-24 and Jan-24.
        rf"{_WEEKDAY}{_NAMED} (?P<day>\d\d?) {_CLOCK} ?(?P<year>\d{{4}})",
        rf"{_WEEKDAY}{_NAMED} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}}){_TIME}",
        rf"{_WEEKDAY}(?:(?P<day>\d\d?)(?:st|nd|rd|th)?[- /])?{_NAMED},?[- /](?P<year>\d{{4}}|\d\d){_TIME}",
    )
]
_LOCAL_TIME = re.compile(r"(\d{4}[-/]\d\d?[-/]\d\d?)[ T][\d:.]+(?:\+09:?00)?")
# Programs that write an offset with a colon also write seconds, or a T.
_END_OF_A_SLOT = re.compile(r"(?<=[ 日)])(\d\d?:\d\d) ?- ?\d\d?:\d\d$")
_REMEMBERED_CELLS = 10_000
_THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?:[ ,(].*)?")
_NO_YEAR = re.compile(r"(\d\d?)月\d\d?日.*")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DIGITS = re.compile(r"(\d{4})(\d\d)(\d\d)?(?:\.0)?")
_PERIOD = re.compile(r"(?:fy)?(?:19|20)\d\d(?:\.0|年度?|[- ]?(?:q[1-4]|h[12]|w\d\d))?", re.IGNORECASE)
_DATE_HEADING = re.compile(r"(?i)日|年月|時刻|date|time|created|posted|stamp|month|_at$|^ts$")
# The keys of dates start with a character that no normalised cell has.
_DATE, _DAY_NUMBER = "\t", "\n"
_LEAST_SHARE_OF_DATES = 0.5
_ORDERS = {"year/month/day": (0, 1, 2), "month/day/year": (2, 0, 1), "day/month/year": (2, 1, 0)}


class Grouping(NamedTuple):
    names: dict[str, str]
    """The group of each key."""
    order: list[str]
    periods: list[str]
    """The groups that are spans of time, earliest first, with the months that have no text."""
    notes: list[str]


def keyer(heading: str | None) -> Callable[[object], str]:
    """A bare number is a spreadsheet's day or a Unix time only under a heading that speaks of time."""
    numbers_are_dates = bool(heading and _DATE_HEADING.search(normalise(heading)))

    def key(cell: object) -> str:
        text = str(cell)
        if not isinstance(cell, str) and text in ("None", "nan", "NaT", "<NA>"):
            return ""
        # Times all differ, and their days repeat.
        return key_of(found[1] if (found := _LOCAL_TIME.fullmatch(text)) else text)

    @lru_cache(_REMEMBERED_CELLS)
    def key_of(cell: str) -> str:
        text = normalise(cell)
        if month := _spelt_month(_END_OF_A_SLOT.sub(r"\1", text.lower())):
            return _DATE + month
        if numbers_are_dates and (month := _numbered_month(text)):
            # 30000 may as well be a day's budget.
            return _DAY_NUMBER + text if len(text.removesuffix(".0")) == 5 else _DATE + month
        if found := _THREE_NUMBERS.fullmatch(text):
            return text[: found.end(3)]
        return f"{int(found[1])}月" if (found := _NO_YEAR.fullmatch(text)) else text

    return key


def grouping(texts_by_key: Mapping[str, int]) -> Grouping:
    filled = {key: texts for key, texts in texts_by_key.items() if key}
    months = {key: key[1:] for key in filled if key.startswith(_DATE)}
    numbered, notes = _months_in_one_order([key for key in filled if _THREE_NUMBERS.fullmatch(key)])
    digits = {key: _month(*map(int, found.groups("1"))) for key in filled if (found := _DIGITS.fullmatch(key))}
    bare = [key for key in filled if _NUMBER.fullmatch(key.lstrip(_DAY_NUMBER)) and float(key) and key not in digits]
    days = {key: _numbered_month(key[1:]) if key.startswith(_DAY_NUMBER) else None for key in bare}
    # One that is no date shows them all to be codes, or amounts.
    doubtful = numbered | {
        key: month for some in (digits, days) if all(some.values()) for key, month in some.items() if month
    }
    are_dates = sum(filled[key] for key in months | doubtful) > _LEAST_SHARE_OF_DATES * sum(filled.values())
    names = {key: key.lstrip(_DAY_NUMBER) for key in texts_by_key} | months | (doubtful if are_dates else {})
    if are_dates:
        periods = _every_month(sorted({*months.values(), *doubtful.values()}))
        if unread := [key for key in filled if key not in months and key not in doubtful]:
            texts = sum(filled[key] for key in unread)
            notes.append(
                f"Texts whose date was not understood, such as {names[unread[0]][:30]}, are grouped apart: {texts:,}."
            )
    else:
        periods, notes = sorted(filled) if all(map(_PERIOD.fullmatch, filled)) else [], []
    others = sorted(set(names.values()) - set(periods), key=_naturally)
    return Grouping(names, [*periods, *others], periods, notes)


def _spelt_month(text: str) -> str | None:
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if found is None:
        return None
    parts = found.groupdict()
    year = 1 if parts["year"] == "元" else int(parts["year"])
    year = year + _ERAS[parts["era"]] if "era" in parts else _full_year(year)
    number = int(parts["month"]) if parts["month"].isdecimal() else _MONTHS.index(parts["month"]) + 1
    month = _month(year, number, day := int(parts.get("day") or 1))
    if month is None or not (parts.get("offset") or parts.get("zone") in ("z", "utc", "gmt")):
        return month
    # An export in UTC would put the first nine hours of a month into the month before.
    offset = (parts["offset"] or "+0").replace(":", "")
    hours, minutes = (offset, "0") if len(offset) <= 3 else (offset[:-2], offset[0] + offset[-2:])
    east = int(hours) * 60 + int(minutes)
    hour = int(parts["hour"]) % 12 + 12 * (parts["half"] == "pm") if parts["half"] else int(parts["hour"])
    return _in_japan(
        datetime(year, number, day, tzinfo=UTC) + timedelta(hours=hour, minutes=int(parts["minute"]) - east)
    )


def _numbered_month(text: str) -> str | None:
    number = float(text) if _NUMBER.fullmatch(text) else 0
    if 20_000 < number < 80_000:
        return f"{date(1899, 12, 30) + timedelta(number):%Y-%m}"
    seconds = next((number / unit for unit in (1, 1e3, 1e6, 1e9) if 5e8 < number / unit < 4e9), None)
    return _in_japan(datetime.fromtimestamp(seconds, UTC)) if seconds else None


def _in_japan(moment: datetime) -> str:
    return f"{moment.astimezone(_JAPAN):%Y-%m}"


def _months_in_one_order(keys: list[str]) -> tuple[dict[str, str], list[str]]:
    """The order in which most are dates and, of those, the one in which they span the fewest months."""
    readings = {}
    for name, order in _ORDERS.items():
        parts = {key: [int(re.split("[-/.]", key)[at]) for at in order] for key in keys}
        months = {key: _month(_full_year(year), month, day) for key, (year, month, day) in parts.items()}
        readings[name] = {key: month for key, month in months.items() if month}
    most = max(map(len, readings.values()))
    possible = [name for name, months in readings.items() if len(months) == most]
    best = min(possible, key=lambda name: len(_every_month(sorted(readings[name].values()))))
    is_doubtful = any(readings[name] != readings[best] for name in possible)
    return readings[best], [f"Dates such as {key} were read as {best}." for key in keys[:1] if is_doubtful]


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


def _month(year: int, month: int, day: int) -> str | None:
    try:
        return f"{date(year, month, day):%Y-%m}" if 1900 < year < 2100 else None
    except ValueError:
        return None


def _every_month(months: list[str]) -> list[str]:
    numbers = [int(month[:4]) * 12 + int(month[5:]) - 1 for month in months]
    return [f"{at // 12}-{at % 12 + 1:02}" for at in range(numbers[0], numbers[-1] + 1)] if numbers else []


def _naturally(name: str) -> tuple[bool, list[str], str]:
    """9月 before 10月, and the blank last."""
    return not name, [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)], name
