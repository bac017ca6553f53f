"""Readings as they are spoken. Japan Post writes numbers in them as digits."""

import re

_NUMBER = re.compile("[0-9]+")
_DIGITS = "ゼロ イチ ニ サン ヨン ゴ ロク ナナ ハチ キュウ".split()
_POWERS = ((1_000, "セン"), (100, "ヒャク"), (10, "ジュウ"))
_IRREGULAR = {300: "サンビャク", 600: "ロッピャク", 800: "ハッピャク", 3_000: "サンゼン", 8_000: "ハッセン"}
# How a number's last sound changes before a counter: イッチョウメ, ロック, ヨジョウ.
_JOINS = [
    (re.compile(f"{sound}\0(?={counter})"), joined)
    for sound, counter, joined in (
        ("(?<=[イハ])チ", "[カキクケコサシスセソタチツテトパピプペポ]", "ッ"),
        ("(?<=ジュ)ウ", "[カキクケコサシスセソタチツテトパピプペポ]", "ッ"),
        ("(?:(?<=ロ)|(?<=ャ))ク", "[カキクケコパピプペポ]", "ッ"),
        ("ヨン", "ジョウ", "ヨ"),
        ("ナナ", "ジョウ", "シチ"),
        ("キュウ", "ジョウ", "ク"),
    )
]


def spelt_out(reading: str) -> str:
    """
    >>> spelt_out("アイノサト1ジョウ"), spelt_out("キタ18チョウメ")
    ('アイノサトイチジョウ', 'キタジュウハッチョウメ')
    """
    if not _NUMBER.search(reading):
        return reading
    reading = _NUMBER.sub(lambda digits: _spoken(digits.group()) + "\0", reading)
    for pattern, joined in _JOINS:
        reading = pattern.sub(joined, reading)
    return reading.replace("\0", "")


def _spoken(digits: str) -> str:
    """A code, such as 007, is read digit by digit."""
    if digits[0] == "0" or len(digits) > 4:
        return "".join(_DIGITS[int(digit)] for digit in digits)
    rest, words = int(digits), []
    for power, word in _POWERS:
        times, rest = divmod(rest, power)
        if times:
            words.append(_IRREGULAR.get(times * power) or (_DIGITS[times] if times > 1 else "") + word)
    return "".join(words) + (_DIGITS[rest] if rest else "")
