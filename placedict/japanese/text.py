"""The one normaliser, and other pure functions on Japanese text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, partial

MAX_NAME_LENGTH = 200

# From U+E000 come the private characters that Shift JIS files use for rare kanji, then the compatibility forms.
KANJI = "一-鿿㐀-䶿\ue000-\ufaff々〆\U00020000-\U0003ffff"
KATAKANA = "ァ-ヺー"
HIRAGANA = "ぁ-ゖ"
JAPANESE = KANJI + KATAKANA + HIRAGANA
JAPANESE_CHARACTER = re.compile(f"[{JAPANESE}]")

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {value: code for code, value in _TO_KATAKANA.items()}
_READING = re.compile(f"[ -~・]*[{KATAKANA}][{KATAKANA} -~・ヽヾ〜]*")
_FORMULA = re.compile("'*[-=+@]")
_VOICED_KANA = re.compile("(.[\u3099\u309a])")
_composed = cache(partial(unicodedata.normalize, "NFC"))
_MORA = re.compile(".[ァィゥェォャュョ]?")
_SPACE_BESIDE_JAPANESE = re.compile(r"(?<![!-~]) | (?![!-~])")


def normalise(text: str) -> str:
    """The form in which names are stored and compared: NFKC, single spaces, no invisible characters.

    >>> normalise(" ＵＳＪ　ｱｷﾊﾞ ")
    'USJ アキバ'
    """
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFKC", text).split())


def normalise_all(texts: Sequence[str]) -> list[str]:
    """The same for many short texts, in one pass where they need no trimming."""
    joined = "|".join(texts)
    if not unicodedata.is_normalized("NFKC", joined):
        # Python composes slowly, but is quick to see that nothing is left to compose.
        pieces = _VOICED_KANA.split(unicodedata.normalize("NFKD", joined))
        pieces[1::2] = map(_composed, pieces[1::2])
        joined = "".join(pieces)
    joined = unicodedata.normalize("NFKC", joined)
    results = joined.split("|")
    plain = joined.isprintable() and " " not in joined and len(results) == len(texts)
    return results if plain else list(map(normalise, texts))


def lookup_form(text: str) -> str:
    """The form under which spellings that differ only in width or case meet."""
    return normalise(text).lower()


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def morae(reading: str) -> list[str]:
    return _MORA.findall(reading)


def as_reading(text: str) -> str | None:
    """A reading in katakana without spaces, or None when the text is not written in kana."""
    reading = katakana(normalise(text)).replace(" ", "")
    return reading if _READING.fullmatch(reading) else None


def closed_up(name: str) -> str:
    """The name as running text has it: spaces stay only between Latin words."""
    return _SPACE_BESIDE_JAPANESE.sub("", name) if " " in name else name


def printable(text: str) -> str:
    """Text that cannot drive a terminal: control characters other than newline are shown as escapes."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


def spreadsheet_safe(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def from_spreadsheet(cell: str) -> str:
    """Undo `spreadsheet_safe`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def json_safe(encoded: str) -> str:
    """JSON with the rest of the unprintable characters escaped too. Some readers take U+2028 for a line's end."""
    if encoded.isprintable():
        return encoded
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match.group()):04x}", encoded)
