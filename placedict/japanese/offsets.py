"""Text as names are matched in it, with the way back to the text as given."""

import re
import unicodedata
from collections.abc import Sequence

SPACE = "\u3000"
"""White space and controls become this, which MeCab keeps, so that no offset shifts."""

# Variation selectors and zero-width characters. They change how a name looks, and not which name it is.
_UNSEEN = "\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_UNSEEN_CHARACTER = re.compile(f"[{_UNSEEN}]")
# A character with the marks that may combine with it. Hangul letters combine too.
_CLUSTER = re.compile(f".[\u0300-\u036f\u1160-\u11ff\u3099\u309aﾞﾟ{_UNSEEN}]*", re.DOTALL)


class _Characters(dict[int, str]):
    """NFKC of one character."""

    def __missing__(self, code: int) -> str:
        normal = unicodedata.normalize("NFKC", _UNSEEN_CHARACTER.sub("", chr(code)))
        self[code] = "".join(one if one.isprintable() and one != " " else SPACE for one in normal)
        return self[code]


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        lower = chr(code).lower()
        self[code] = lower if len(lower) == 1 else chr(code)
        return self[code]


_characters = _Characters()
_folded = _Folded({ord("\u3000"): " "})


def with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """The normalised text, and for each of its characters and its end, an offset into the original."""
    quick = text.translate(_characters)
    if len(quick) == len(text) and unicodedata.is_normalized("NFC", quick) and not _UNSEEN_CHARACTER.search(text):
        return quick, range(len(text) + 1)
    pieces, offsets = [], []
    for match in _CLUSTER.finditer(text):
        pieces.append(piece := unicodedata.normalize("NFC", match.group().translate(_characters)))
        offsets += [match.start()] * len(piece)
    return "".join(pieces), [*offsets, len(text)]


def folded(text: str) -> str:
    """Without case, and of the same length."""
    return text.translate(_folded)
