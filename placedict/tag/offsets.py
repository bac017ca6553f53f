"""Text as names are matched in it, with the way back to the text as given."""

import re
import unicodedata
from collections.abc import Sequence

# A character with the marks that may combine with it. Hangul letters combine too.
_CLUSTER = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309aﾞﾟ]*", re.DOTALL)


class _Characters(dict[int, str]):
    """NFKC of one character. White space and controls become a space that MeCab keeps, so no offset shifts."""

    def __missing__(self, code: int) -> str:
        normal = unicodedata.normalize("NFKC", chr(code))
        self[code] = "".join(one if one.isprintable() and one != " " else "\u3000" for one in normal)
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
    if len(quick) == len(text) and unicodedata.is_normalized("NFC", quick):
        return quick, range(len(text) + 1)
    pieces, offsets = [], []
    for match in _CLUSTER.finditer(text):
        pieces.append(piece := unicodedata.normalize("NFC", match.group().translate(_characters)))
        offsets += [match.start()] * len(piece)
    return "".join(pieces), [*offsets, len(text)]


def folded(text: str) -> str:
    """Without case, and of the same length."""
    return text.translate(_folded)
