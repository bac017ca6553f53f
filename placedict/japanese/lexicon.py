"""The nouns and other uninflected words of unidic-lite: the ordinary words that an entry must not cut."""

import re
from functools import cache

from placedict.japanese.dictionary_files import HEADER_BYTES, dictionary_header
from placedict.japanese.mecab import UNIDIC_LITE

# In the file, each word's features are text ended by NUL.
_NOUN_SPELLING = re.compile("\0(?:名詞|形状詞|副詞),(?:[^,\0]*+,){7}([^,\0]{4,}+),".encode())
_BLOCK = 1 << 21


@cache
def nouns() -> str:
    """Those of two or more characters, each between newlines, which is the form that is quickest to search."""
    header, found = dictionary_header(UNIDIC_LITE / "sys.dic"), dict[bytes, None]()
    with (UNIDIC_LITE / "sys.dic").open("rb") as file:
        file.seek(HEADER_BYTES + header.trie_bytes + header.token_bytes)
        rest = b""
        while block := file.read(_BLOCK):
            whole, end, last = (rest + block).rpartition(b"\0")
            found |= dict.fromkeys(_NOUN_SPELLING.findall(whole))
            rest = end + last
    return b"\n".join([b"", *found, b""]).decode()


def noun_at(start: int, end: int) -> str:
    """The noun that holds a span of `nouns()`."""
    text = nouns()
    return text[text.rfind("\n", 0, start + 1) + 1 : text.index("\n", end - 1)]


def nouns_with(fragment: str) -> list[str]:
    """A newline in the fragment ties it to the start or the end of the noun."""
    return [noun_at(*match.span()) for match in re.finditer(re.escape(fragment), nouns())]
