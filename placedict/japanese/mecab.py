"""The only module that parses with MeCab, so that text which would crash or truncate it is handled once."""

import csv
import os
import re
import shlex
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import fugashi
import unidic_lite

from placedict.errors import ExportError
from placedict.japanese.dictionary_files import compile_dictionary, dictionary_header, write_rows
from placedict.japanese.text import as_reading

UNIDIC_LITE = Path(unidic_lite.DICDIR)

# MeCab crashes on very long input, and is quadratic in a run of one kind of character.
MAX_PIECE_LENGTH = 2_000
_PIECE = re.compile(f".{{1,{MAX_PIECE_LENGTH}}}(?:(?<=[。!?！？])|$)|.{{1,{MAX_PIECE_LENGTH}}}", re.DOTALL)
# MeCab stops at NUL, skips some white space, and cannot be given a lone surrogate.
_UNSAFE = re.compile("[\x00-\x1f\ud800-\udfff]")
_KANA_COLUMN = 17
_IPADIC_READING, _UNIDIC_PRONUNCIATION, _NARROWEST_UNIDIC = 7, 9, 17
UNKNOWN_WORD = 0
CONTEXT_IDS, PLACE_CONTEXT_ID, PROPER_NOUN_CONTEXT_ID = 5981, 4792, 4786
"""In unidic-lite, which is UniDic 2.1.2."""
_ENCODINGS = {"eucjp": "euc_jp", "euc": "euc_jp", "shiftjis": "cp932", "sjis": "cp932", "cp932": "cp932"}
_per_thread = threading.local()


class Token(NamedTuple):
    start: int
    surface: str
    features: str
    """The dictionary's columns, joined by commas. The first four are the part of speech."""
    unknown: bool

    @property
    def end(self) -> int:
        return self.start + len(self.surface)

    @property
    def is_proper(self) -> bool:
        return self.features.startswith("名詞,固有名詞,")

    @property
    def is_common_noun(self) -> bool:
        return self.features.startswith(("名詞,普通名詞,", "名詞,一般,"))

    @property
    def is_person(self) -> bool:
        return self.features.startswith("名詞,固有名詞,人名,")

    @property
    def is_name_of_a_thing(self) -> bool:
        """Of anything but a person."""
        return self.is_proper and not self.is_person

    @property
    def is_place(self) -> bool:
        return self.features.startswith(("名詞,固有名詞,地名,", "名詞,固有名詞,地域,"))

    @property
    def sound(self) -> str | None:
        """How the dictionary says that it is read."""
        return None if self.unknown else _sound(self.features)


class SystemRow(NamedTuple):
    """A token as the dictionary's source has it."""

    surface: str
    left_id: int
    right_id: int
    cost: int
    features: str


class Analyser:
    """MeCab with one system dictionary, and perhaps a user dictionary. Not safe to share between threads."""

    def __init__(self, dicdir: Path = UNIDIC_LITE, user_dictionary: Path | None = None) -> None:
        # Named explicitly, because fugashi would prefer full UniDic if that were installed.
        self.dicdir = dicdir
        self._arguments = ["-r", os.devnull, "-d", str(dicdir)]
        if user_dictionary:
            # MeCab reads this as a row of CSV, so a comma would part one path into two.
            self._arguments += ["-u", '"' + str(user_dictionary).replace('"', '""') + '"']
        # Each tagger maps the dictionary anew and is never freed, so one serves all the usual purposes.
        self._tagger = self._formatted(r"%m\t%phr\t", r"%m\t+%phr\t", "%pc")

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        tokens = []
        for start, piece in pieces_of(text):
            start += offset
            for node in self._tagger(piece):
                start += len(node.white_space)
                # Features are long, and the same few recur in most names.
                tokens.append(Token(start, surface := node.surface, sys.intern(node.feature_raw), node.is_unk))
                start += len(surface)
        return tokens

    def rough_tokens(self, left: str, middle: str, right: str) -> list[Token]:
        """Those that reach into the middle of a short, printable text with no spaces, with offsets into the middle.

        For unidic-lite, and twice as quick. Of the features, only the part of speech can be relied on.
        """
        tokens, start, classes = [], -len(left), _rough_classes()
        cells = iter(self._tagger.parse(left + middle + right).split("\t"))
        for surface, context_id in zip(cells, cells, strict=False):
            if (end := start + len(surface)) > 0:
                tokens.append(tuple.__new__(Token, (start, surface, *classes[context_id])))
            if (start := end) >= len(middle):
                break
        return tokens

    def fields(self, text: str) -> list[str]:
        """Surface, context id and word cost of each token, flat and as text: the fast way to read many tokens."""
        return _tab_separated(self._field_tagger, text)

    def surfaces(self, text: str) -> list[str]:
        return [surface for _, piece in pieces_of(text) for surface in self._tagger.parse(piece).split("\t")[:-1:2]]

    def right_ids(self, text: str) -> list[int]:
        """Of each token of a short text."""
        return [int(cell) for cell in self._tagger.parse(text).split("\t")[1::2]]

    def classed(self, text: str) -> list[str]:
        """Each token as "surface,context id": quicker still, for a whole corpus."""
        return _tab_separated(self._class_tagger, text)

    def token_ends(self, piece: str) -> str:
        """For a piece of normalised text: "byte offset, context id," for each token, then "0,-1,". The quickest."""
        return str(self._end_tagger.parse(piece))

    def word_costs(self, names: Iterable[str]) -> str:
        """As "bytes, context id, word cost," for each token of each name, and "1,0,0," after each name."""
        parse = self._cost_tagger.parse
        return "1,0,0,".join([*("".join([parse(piece) for _, piece in pieces_of(name)]) for name in names), ""])

    def system_rows(self, text: str) -> list[SystemRow]:
        """For a short text."""
        lines = (line.split("\t") for line in self._row_tagger.parse(text).split("\n") if line)
        return [
            SystemRow(surface, int(left), int(right), int(cost), rest) for surface, left, right, cost, rest in lines
        ]

    def path_cost(self, text: str) -> int:
        """The cost of the best parse of a short text."""
        return int(self._tagger.parse(text).rpartition("\t")[2])

    def reading(self, text: str) -> str | None:
        """The reading that unidic-lite gives, or None if it has none for some part."""
        return reading_of(self.tokens(text))

    def context_id_limits(self) -> tuple[int, int]:
        """How many left ids and right ids there are."""
        header = dictionary_header(self.dicdir / "sys.dic")
        return header.right_size, header.left_size

    def is_utf8(self) -> bool:
        return str(self._tagger.dictionary_info[0]["charset"]).lower().replace("-", "") == "utf8"

    @cached_property
    def _field_tagger(self) -> fugashi.GenericTagger:
        return self._formatted(r"%m\t%phl\t%c\t", rf"%m\t{UNKNOWN_WORD}\t0\t", "")

    @cached_property
    def _class_tagger(self) -> fugashi.GenericTagger:
        return self._formatted(r"%m,%phl\t", rf"%m,{UNKNOWN_WORD}\t", "")

    @cached_property
    def _end_tagger(self) -> fugashi.GenericTagger:
        return self._formatted("%pe,%phl,", f"%pe,{UNKNOWN_WORD},", "0,-1,")

    @cached_property
    def _cost_tagger(self) -> fugashi.GenericTagger:
        return self._formatted("%pl,%phl,%c,", f"%pl,{UNKNOWN_WORD},0,", "")

    @cached_property
    def _row_tagger(self) -> fugashi.GenericTagger:
        row = r"%m\t%phl\t%phr\t%c\t%H\n"
        return self._formatted(row, row, "")

    def _formatted(self, known: str, unknown: str, end: str) -> fugashi.GenericTagger:
        return fugashi.GenericTagger(shlex.join([*self._arguments, "-O", "", "-F", known, "-U", unknown, "-E", end]))


def reading_of(tokens: Sequence[Token]) -> str | None:
    parts = [as_reading(token.surface) if token.unknown else _kana(token.features) for token in tokens]
    return "".join(filter(None, parts)) if parts and all(parts) else None


@cache
def _rough_classes() -> dict[str, tuple[str, bool]]:
    """By the context id as the tagger writes it, with a plus sign for an unknown word."""
    numbered = enumerate(context_classes())
    return {f"{sign}{number}": (features, bool(sign)) for number, features in numbered for sign in ("", "+")}


@lru_cache(maxsize=50_000)
def _kana(features: str) -> str | None:
    return as_reading(features.split(",")[_KANA_COLUMN])


@lru_cache(maxsize=50_000)
def _sound(features: str) -> str | None:
    """IPAdic's reading, or the pronunciation, which every UniDic has in the same column."""
    columns = next(csv.reader([features]))
    at = _IPADIC_READING if len(columns) < _NARROWEST_UNIDIC else _UNIDIC_PRONUNCIATION
    return as_reading(columns[at]) if at < len(columns) else None


def unidic() -> Analyser:
    return system_analyser(UNIDIC_LITE)


def system_analyser(dicdir: Path) -> Analyser:
    """MeCab never frees a tagger, so each thread keeps one for each dictionary."""
    analysers: dict[Path, Analyser] = vars(_per_thread).setdefault("analysers", {})
    if dicdir not in analysers:
        try:
            analyser = Analyser(dicdir)
        except RuntimeError:
            raise ExportError(f"MeCab cannot load a dictionary from {dicdir}. Give the folder with sys.dic.") from None
        if not analyser.is_utf8():
            raise ExportError(f"The dictionary in {dicdir} is not in UTF-8. Give its UTF-8 edition.")
        analysers[dicdir] = analyser
    return analysers[dicdir]


def encoding_of(dicdir: Path) -> str:
    """Python's name for a system dictionary's character set."""
    try:
        charset = dictionary_header(dicdir / "sys.dic").charset
    except OSError:
        raise ExportError(f"MeCab cannot load a dictionary from {dicdir}. Give the folder with sys.dic.") from None
    return _ENCODINGS.get(re.sub("[-_]", "", charset.lower()), "utf-8")


def readable_twin(dicdir: Path) -> Path:
    """fugashi reads only UTF-8. IPAdic has the same words, ids and costs in every character set."""
    if encoding_of(dicdir) == "utf-8":
        return dicdir
    theirs, ours = (dictionary_header(folder / "sys.dic") for folder in (dicdir, ipadic_folder()))
    if (theirs.left_size, theirs.right_size) != (ours.left_size, ours.right_size):
        raise ExportError(f"The dictionary in {dicdir} is neither IPAdic nor in UTF-8. Give its UTF-8 edition.")
    return ipadic_folder()


def ipadic_folder() -> Path:
    import ipadic

    return Path(ipadic.DICDIR)


@cache
def context_classes() -> Sequence[str]:
    """For each of unidic-lite's context ids, the part of speech and other columns that it stands for."""
    lines = (UNIDIC_LITE / "left-id.def").read_text(encoding="utf-8").splitlines()
    return [line.partition(" ")[2] for line in lines]


def compiled(rows: Iterable[Sequence[object]], source: Path, dicdir: Path = UNIDIC_LITE) -> Analyser:
    """Write the rows to `source`, compile them to a .dic file beside it, and load that."""
    write_rows(source, rows)
    compile_dictionary(source, source.with_suffix(".dic"), dicdir)
    return Analyser(dicdir, source.with_suffix(".dic"))


def _tab_separated(tagger: fugashi.GenericTagger, text: str) -> list[str]:
    fields: list[str] = []
    for _, piece in pieces_of(text):
        if parsed := tagger.parse(piece).rstrip("\t"):
            fields += parsed.split("\t")
    return fields


def pieces_of(text: str) -> Iterator[tuple[int, str]]:
    """The text in pieces that MeCab can take, each after its offset. Every character keeps its position."""
    if not text.isprintable():
        text = _UNSAFE.sub(" ", text)
    if len(text) <= MAX_PIECE_LENGTH:
        yield 0, text
    else:
        yield from ((match.start(), match.group()) for match in _PIECE.finditer(text))
