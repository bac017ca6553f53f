"""Keys under which the spellings of one name meet."""

import re
from collections.abc import Sequence

from placedict.japanese.offsets import SPACE
from placedict.japanese.text import katakana

# Each old or variant character, then the one that stands for it.
_PAIRS = """
    ヶケ ヵケ がケ ガケ 之ノ のノ 乃ノ 〜ー ~ー 淵渕 氣気 澤沢 龍竜 嶋島 嶌島 﨑崎 嵜崎 埼崎 濱浜 濵浜 邊辺 邉辺
    瀧滝 國国 廣広 櫻桜 學学 驛駅 縣県 區区 舘館 條条 萬万 與与 會会 寶宝 藝芸 藏蔵 黑黒 德徳 惠恵 榮栄 圓円 眞真
    淺浅 鹽塩 檜桧 髙高 冨富 峯峰 嶽岳 巖巌 嚴厳 曾曽 槇槙 籠篭 鷄鶏 竈竃 諫諌 鰺鯵 蘆芦 藪薮 檮梼 壽寿 彌弥 禪禅
    佛仏 觀観 樂楽 靈霊 豐豊 關関 臺台 灣湾 齋斎 齊斉 來来 兒児 總総 螢蛍 溪渓 鐵鉄 稻稲 龜亀 橫横 瀨瀬 祗祇 鷗鴎
    頸頚 賣売 發発 實実 應応 將将 戶戸 麴麹 曉暁 繩縄 壺壷
"""
_FOLD = {ord(pair[0]): pair[1] for pair in _PAIRS.split()} | {ord(SPACE): " "}
_FOLD |= {code: chr(code + 32) for code in range(ord("A"), ord("Z") + 1)}
_OPTIONAL = re.compile("(?<=.)[ノケ](?=[一-鿿])|^大?字(?=..)|[ ・=!'.ー-]", re.MULTILINE)
_NUMBERED = re.compile(r"(?<!\d)([0-9]?)([0-9])(?=条|丁|線|番町)")
_NUMERALS = dict(zip("0123456789", ("", *"一二三四五六七八九"), strict=True))
_LARGE = str.maketrans("ァィゥェォッャュョヂヅヴ", "アイウエオツヤユヨジズブ")
_LOOSE_FOLD = {
    code: katakana(chr(code).translate(_FOLD)).translate(_LARGE)
    for code in (*_FOLD, *_LARGE, *range(ord("ぁ"), ord("ゖ") + 1))
}


def spelling_key(text: str) -> str:
    """Of normalised text, and as long as it: without case, with one form of each kanji, and of ケ and ノ."""
    return text.translate(_FOLD)


def loose_key(text: str) -> str:
    """Also without the script of its kana, and without what writers leave out: 八条寺ノ内町 meets 八条寺内町."""
    return _OPTIONAL.sub("", _NUMBERED.sub(_in_kanji, text.translate(_LOOSE_FOLD)))


def loose_keys(texts: Sequence[str]) -> list[str]:
    return loose_key("\n".join(texts)).split("\n") if texts else []


def _in_kanji(number: re.Match[str]) -> str:
    tens = number[1] and f"{_NUMERALS[number[1]].removeprefix('一')}十"
    return tens + _NUMERALS[number[2]]
