"""The notes that lists add to a name, and that nobody writes in text: 今川小学校(運動場), 町民体育館 ※2階以上."""

import re

from placedict.japanese.text import JAPANESE, JAPANESE_CHARACTER

NOTE_MARKS = "([【※階"
"""Every note has one of these."""

_NOTE = re.compile(rf"(?<=.)[(\[【][^)\]】]*?(?:[{JAPANESE}]|\dF)|※|(?<!\d)\d+(?:[~、・]\d+)*階")
# Before its note, a shorter name is as often a company or a common word: マツダ(体育館), 道路(高台).
_SHORTEST = 4


def without_note(name: str) -> str | None:
    """The name up to its first note, or None if it has none.

    >>> without_note("(旧)平米小学校 (洪水時は2階以上)")
    '(旧)平米小学校'
    """
    if note := _NOTE.search(name):
        bare = name[: note.start()].rstrip()
        return bare if len(bare) >= _SHORTEST and JAPANESE_CHARACTER.search(bare) else None
    return None
