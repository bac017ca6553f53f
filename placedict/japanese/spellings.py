"""The ways in which people write one name. MeCab matches only what is spelt exactly."""

import re
import unicodedata
from itertools import product

from placedict.japanese.text import KANJI, closed_up

# 霞が関 is also written 霞ヶ関. The other way round it is safe only before 丘: 月ヶ瀬 as 月が瀬 is a sentence.
_KE = re.compile(f"(?<=[{KANJI}ぁ-ん])[ケヶ](?=[{KANJI}])|(?<=[{KANJI}])が(?=[{KANJI}])|(?<=[ぁ-ん])が(?=丘)")
_MAX_KE = 3
_VARIES = re.compile("[ -~ァ-ヺが]")
_LATIN_WORD = re.compile("[A-Za-z]{3}")
_KATAKANA_BUT_KE = re.compile("[ァ-グゲ-ヴ]")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): 0x3000}
_HALF_WIDTH = {
    ord(full): half
    for half in (chr(code) + mark for code in range(ord("･"), ord("ﾝ") + 1) for mark in ("", "ﾞ", "ﾟ"))
    if len(full := unicodedata.normalize("NFKC", half)) == 1
}


def written_forms(name: str) -> list[str]:
    """The name first, then with its spaces closed up and with ケ, ヶ and が exchanged. All are normalised."""
    if not _VARIES.search(name):
        return [name]
    return list(dict.fromkeys([name, *_ke_forms(closed_up(name))]))


def spellings(name: str) -> list[str]:
    """Every written form, also in lower and upper case, full-width letters and half-width kana."""
    forms = written_forms(name)
    if not _VARIES.search(name):
        return forms
    if _LATIN_WORD.search(name):
        forms += [cased for form in forms for cased in (form.lower(), form.upper())]
    widths = [form.translate(_FULL_WIDTH) for form in forms]
    if _KATAKANA_BUT_KE.search(name):
        widths += [form.translate(_HALF_WIDTH) for form in forms]
    return list(dict.fromkeys(forms + widths))


def _ke_forms(name: str) -> list[str]:
    places = list(_KE.finditer(name))[:_MAX_KE]
    choices = [[character] for character in name]
    for place in places:
        choices[place.start()] = list(dict.fromkeys(place.group() + "ケヶ" + "が" * (name[place.end()] == "丘")))
    return ["".join(characters) for characters in product(*choices)]
