"""What a heading suggests about its column. The contents have the last word: see `columns`."""

import re
from functools import lru_cache

from placedict.japanese.text import normalise

SEVERAL = "\t"
"""Joins the headings of a role that has several columns."""

FIRST_NAMES = ("name:ja", "nameja", "names.common.ja", "formal", "正式名称")
# Each pattern must match a whole heading, in lower case, without spaces, underscores or what is in brackets.
_PATTERNS = {
    "name": f"{'|'.join(FIRST_NAMES)}|name|名称|名前|placename|names.primary|itemlabel|jpkanji|surface|表記|見出し語",
    # A name, but perhaps not that of the row's subject.
    "some name": r".+(名|名称|名前|name|label)\d?|name.+|名称.+|.*(施設|場所|スポット|観光地)"
    r"|屋号|title|タイトル|body|word|term",
    "reading": r".*(kana|yomi|reading|hira|hrkt|カナ|かな|がな|ガナ|仮名|読み|よみ|ヨミ).{0,2}|.*(name|cho|koaza)k",
    "alias": r".*(alias(es)?|別名|別称|通称|略称|愛称|呼び名|altlabel)名?\d?|nickname|(alt|short)name(:ja)?",
    "lat": r".*緯度.*|.*北緯|(.*[^a-z]|stop|rep|org|geo)?lat(itude)?",
    "lon": r".*経度.*|.*東経|(.*[^a-z]|stop|rep|org|geo)?(lon|lng|long|longitude)",
    "point": r"coord(inates?)?|point|wkt|geometry|座標|緯度[・,]?経度",
    "prefecture": r"(所在地?)?(都道府)?県(名|コード)?|pref(ecture)?(name|cd|code)?"
    r"|addr:province|addresses.region|n03001",
    "county": r"郡名?|county|n03003",
    "city": r"(所在地?|都道府県名及び)?(市区?町村?|区市町村)名?|(city|municipality)(name)?"
    r"|addr:city|(addresses.)?locality|n03004",
    "ward": r"(政令市|行政)?区名?|ward|n03005",
    "town": r"大字.*名|大字|(町|町域|町字|町丁・?字?目?)名|town|oazacho|sname",
    "part of a town": r"小字.*|丁目名?|koaza|chome",
    "address": r"(?!.*(mail|ip|mac)).*(住所|address)\d?|所在地?(連結表記)?|addr(:full|esses.freeform)?",
    "area": r"area|parent",
    "city code": r"(所在地)?(全国地方公共団体|市区町村|行政区域|団体)コード|(lg|city)code|n03007",
    "kind": r"domain|category|categories.primary|種別|分類|カテゴリー?|neclass|classification|amenity|tourism"
    r"|type|kind",
    "id": r".*id|code|stationcd|item|wikidata|識別子",
    "label": r"label|islandmark|ラベル",
    "suffix": r"suffix",
    "brand": r"brand|chain|チェーン名",
    "closed": r"dateclosed|abltdate|廃止日",
    "person": r".*(氏名|お名前|姓名)|姓|(回答|担当|申込|参加|投稿|利用|代表)者名?|(顧客|会員|ユーザー?)名|ニックネーム"
    r"|(user|screen|full|first|last|author|reviewer)\.?name|author",
    "personal": r"年齢|年代|性別|生年月日|age|gender|sex|birthday",
    "text": r"(full)?text|本文|テキスト|content|review|comment|tweet|message|post|body"
    r"|口コミ|レビュー|コメント|自由記述",
    # These head choices as often as free answers.
    "some text": r".*(感想|意見|要望|理由|自由|コメント|口コミ|クチコミ).*",
    "query": r".*(quer(y|ies)|クエリー?|検索語句?|検索ワード|キーワード|keywords?|searchterm)|q",
    "count": r".*((?<!ac)count|freq(uency)?|回数|件数|頻度|検索数|イベント数|searches|impressions)",
    # A translation, a code or an owner is neither a name nor an area.
    "other": r".*(roma(ji)?|ローマ字|英語|英字|english|コード|番号)|name[:.]?(?!ja|jp)[a-z]{2}|n03002"
    r"|(所有|設置|管理|開設|運営)(者|主体)名?",
}
_COMPILED = {hint: re.compile(pattern) for hint, pattern in _PATTERNS.items()}
_LONGEST = 40


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_()]", "", normalise(heading).casefold())


@lru_cache(maxsize=4096)
def hints(heading: str) -> frozenset[str]:
    """A heading that a two-row header gave is "upper / lower", and either part may speak."""
    if len(heading) > 3 * _LONGEST:
        return frozenset()
    text = normalise(heading).lstrip("?").rpartition(" / ")
    keys = [heading_key(text[0] + text[2]), heading_key(text[2])]
    # 名称(カナ) is a reading, but 緯度(世界測地系) is a latitude.
    keys += [heading_key(re.sub(r"[(\[【※*].*", "", text[2]))] if not _matched(keys) - {"some name"} else []
    found = _matched(keys)
    if "reading" in found or ("other" in found and not found & {"city code", "prefecture"}):
        return found & {"reading", "other"}
    if found & {"part of a town", "point"}:
        return found & {"part of a town", "point"}
    return found - {"some name"} if found - {"some name", "text"} else found


def _matched(keys: list[str]) -> frozenset[str]:
    short = [key for key in keys if len(key) <= _LONGEST]
    return frozenset(hint for hint, pattern in _COMPILED.items() if any(map(pattern.fullmatch, short)))
