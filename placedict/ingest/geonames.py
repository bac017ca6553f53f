"""GeoNames dumps. The main name is in Latin letters; the Japanese ones are among the alternatives, in no order."""

import csv
import re
from collections.abc import Iterator, Sequence

from placedict.files.tables.cells import degrees
from placedict.files.tables.delimited import numbered_rows
from placedict.files.tables.skipped import Skipped
from placedict.files.text_files import TextFile
from placedict.ingest.cells import checked_point, within_limit
from placedict.japanese.mecab import unidic
from placedict.japanese.prefectures import prefecture_named
from placedict.japanese.text import HIRAGANA, JAPANESE_CHARACTER, as_reading, normalise
from placedict.records import Entry

_WIDTH = 19
_ID, _NAME, _, _ALTERNATIVES, _LAT, _LON, _CLASS, _CODE, _COUNTRY, _, _PREFECTURE = range(11)
_COUNTRY_CODE = re.compile(" *[A-Z]{2} *")
_HIRAGANA_ONLY = re.compile(f"[{HIRAGANA}ー]+")
# GeoNames numbers the prefectures by their names in Latin letters, with Okinawa added last.
_PREFECTURES = """愛知 秋田 青森 千葉 愛媛 福井 福岡 福島 岐阜 群馬 広島 北海道 兵庫 茨城 石川 岩手
    香川 鹿児島 神奈川 高知 熊本 京都 三重 宮城 宮崎 長野 長崎 奈良 新潟 大分 岡山 大阪
    佐賀 埼玉 滋賀 島根 静岡 栃木 徳島 東京 鳥取 富山 和歌山 山形 山口 山梨 沖縄""".split()
_AREAS = {f"{code:02}": prefecture_named(name) for code, name in enumerate(_PREFECTURES, 1)}
_FIRST_RARE_KANJI = "弌".encode("cp932")


def delimiter_of(head: Sequence[str]) -> str | None:
    """A tab, unless a spreadsheet has saved the file."""
    for mark in "\t,;":
        if any(map(_is_a_row, csv.reader(head, delimiter=mark))):
            return mark
    return None


def entries(file: TextFile, delimiter: str, skipped: Skipped) -> Iterator[Entry]:
    # An odd quote in a name is not quoting.
    is_raw = delimiter == "\t" and not file.opening().startswith('"')
    split = ((line, text.split("\t")) for line, text in enumerate(file.lines(), 1))
    for line, row in split if is_raw else numbered_rows(file, delimiter):
        if not _is_a_row(row):
            if "".join(row).strip():
                skipped.add("rows skipped for not being GeoNames'", line)
            continue
        written = f"{row[_NAME]},{row[_ALTERNATIVES]}"
        names = [] if written.isascii() else _japanese([name.strip('"') for name in written.split(",")])
        if not names:
            skipped.add("rows skipped for having no Japanese name", line)
            continue
        point = checked_point(degrees(normalise(row[_LAT])), degrees(normalise(row[_LON])), line, skipped)
        area = _AREAS.get(row[_PREFECTURE].zfill(2)) if row[_COUNTRY] == "JP" and row[_CODE] != "ADM1" else None
        for name, reading in _with_readings(names):
            key = f"geonames:{normalise(row[_ID])}"
            yield Entry(within_limit(name, str(file), line), row[_CODE] or None, reading, area, *point, key=key)


def _is_a_row(row: Sequence[str]) -> bool:
    if len(row) < _WIDTH or "".join(row[_WIDTH:]).strip():
        return False
    return (
        row[_ID].strip()[:1].isdigit()
        and len(row[_CLASS].strip()) <= 1
        and bool(_COUNTRY_CODE.fullmatch(row[_COUNTRY]))
    )


def _japanese(written: Sequence[str]) -> list[str]:
    """Chinese names are listed too. A simplified one has a character that Japanese lacks, and a traditional one has
    a rare form where another of the names has the everyday one: 豐田市 beside 豊田市."""
    names = dict.fromkeys(normalise(name) for name in written if not name.isascii())
    rare = {name: _rare_kanji(name) for name in names if _is_in_japanese_script(name)}
    in_kanji = [name for name in rare if not as_reading(name)]
    return [
        name for name in rare if not any(rare[one] < rare[name] and abs(len(one) - len(name)) <= 1 for one in in_kanji)
    ]


def _is_in_japanese_script(name: str) -> bool:
    return bool(JAPANESE_CHARACTER.search(name)) and b"?" not in name.encode("cp932", "replace")


def _rare_kanji(name: str) -> int:
    """Those past the first level of JIS."""
    return sum(len(code := character.encode("cp932")) > 1 and code >= _FIRST_RARE_KANJI for character in name)


def _with_readings(names: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """A name in kana is a reading if it is in hiragana, or is how UniDic reads one of the others."""
    kana = {name: reading for name in names if (reading := as_reading(name))}
    guesses = {name: unidic().reading(name) if kana else None for name in names if name not in kana}
    readings = {
        reading for name, reading in kana.items() if _HIRAGANA_ONLY.fullmatch(name) or reading in guesses.values()
    }
    written = [name for name in names if kana.get(name) not in readings] or names
    for name in written:
        is_sole = len(readings) == len(written) == 1
        yield name, min(readings) if is_sole else guesses.get(name) if guesses.get(name) in readings else None
