"""A table's header, and what each of its columns holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from placedict.errors import InputError
from placedict.japanese.text import normalise

Row = list[str]
NumberedRows = Callable[[], Iterator[tuple[int, Row]]]

HEAD_LINES = 30
FOOTERS = ("total", "合計", "総計", "小計", "計", "```")

# For each role, the headings that people use for it, best first.
HEADINGS = {
    "name": """name:ja formal 正式名称 name 名称 名前 施設名 施設名称 施設・場所名 地名 駅名 スポット名 場所名 店舗名
        店名 place_name body jp_kanji surface 表記 見出し語 city 市区町村名 word term""",
    "reading": """reading kana yomi 読み よみ ヨミ 読み方 読み仮名 よみがな ふりがな フリガナ カナ かな 名称_カナ
        名称_かな name_kana name:ja-hira name:ja_kana body_kana jp_kana citykana""",
    "alias": "alias aliases 別名 別称 通称 名称_通称 略称 愛称 nickname alt_name short_name alt_name:ja short_name:ja",
    "lat": "lat latitude 緯度",
    "lon": "lon lng long longitude 経度",
    "area": "area parent municipality 都道府県名及び市町村名 所在地_市区町村 市区町村 locality pref 都道府県 "
    "address 住所 所在地 prefecture",
    "kind": "domain category 種別 分類 カテゴリ ne_class classification amenity tourism type kind",
    "label": "label is_landmark ラベル",
    "suffix": "suffix",
    "brand": "brand chain チェーン名",
    "closed": "date_closed",
    "text": "text full_text 本文 テキスト content review comment tweet message post 口コミ レビュー コメント "
    "自由記述 body",
    "query": "query queries クエリ 検索語 検索クエリ 検索キーワード キーワード keyword search_term",
    "count": "count freq frequency 回数 件数 頻度 検索数 検索回数 searches",
}
# A table needs one of these; the others only describe it.
_MAIN_ROLES = ("name", "text", "query")


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_()]", "", normalise(heading).casefold())


_HEADING_KEYS = {role: [heading_key(heading) for heading in known.split()] for role, known in HEADINGS.items()}


@dataclass(frozen=True)
class Table:
    file: str
    format: str
    all_rows: NumberedRows
    header_line: int
    headings: Row
    columns: Mapping[str, Sequence[int]]
    """For each role found, its columns, best first."""

    def rows(self) -> Iterator[tuple[int, Row]]:
        """The rows under the header that hold anything, each with its line number."""
        width = len(self.headings)
        for line, row in self.all_rows():
            if line <= self.header_line or row == self.headings or not "".join(row).strip():
                continue
            if len(row) != width:
                if "".join(row[width:]).strip():
                    problem = f"the row has {len(row)} cells but the header has {width}"
                    raise InputError(self.file, line, problem, "Put quotes round cells that hold the separator")
                row += [""] * (width - len(row))
            yield line, row

    def describe(self, roles: Iterable[str]) -> str:
        found = (f"{role} = {self.headings[self.columns[role][0]].strip()}" for role in roles if role in self.columns)
        return "columns: " + ", ".join(found)


def columns_by_role(headings: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """Empty unless the headings include a main column and every heading in `chosen`."""
    keys = _HEADING_KEYS | {role: [heading_key(heading)] for role, heading in chosen.items()}
    present = [heading_key(heading) for heading in headings]
    columns = {role: [present.index(key) for key in known if key in present] for role, known in keys.items()}
    if not any(columns[role] for role in _MAIN_ROLES) or not all(columns[role] for role in chosen):
        return {}
    return {role: indexes for role, indexes in columns.items() if indexes}


def best_header(candidates: Iterable[Table]) -> Table | None:
    """Of the opening rows, each tried as the header, the one that names the most roles. Titles may come first."""
    # A lone word below the first row is an item of a plain list.
    tables = [
        table for rank, table in enumerate(candidates) if table.columns and (rank == 0 or len(table.headings) > 1)
    ]
    return max(tables, key=lambda table: len(table.columns), default=None)
