"""MeCab's dictionary files: writing the CSV, compiling it, and reading a binary's header."""

import csv
import shlex
import struct
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from placedict.errors import ExportError


class Header(NamedTuple):
    """How a compiled dictionary starts (MeCab's dictionary.cpp). A trie, the tokens and their features follow."""

    magic: int
    """The file's size, XORed with a constant."""
    version: int
    kind: int
    words: int
    left_size: int
    right_size: int
    trie_bytes: int
    token_bytes: int
    charset: str


HEADER_BYTES = 72
_MAGIC = 0xEF718F77


def dictionary_header(path: Path) -> Header:
    with path.open("rb") as file:
        *numbers, charset = struct.unpack("<8I8x32s", file.read(HEADER_BYTES).ljust(HEADER_BYTES))
    return Header._make([*numbers, charset.partition(b"\0")[0].decode("ascii", "replace")])


def is_encodable(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def write_rows(path: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> None:
    """With no byte-order mark and LF endings: the only form that every analyser reads rightly."""
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def compile_dictionary(rows: Path, target: Path, dicdir: Path) -> None:
    """Compile in a subprocess, because MeCab's compiler answers a bad row by ending the process.

    The rows are in the system dictionary's character set.
    """
    charset = dictionary_header(dicdir / "sys.dic").charset
    arguments = ["mecab-dict-index", "-d", str(dicdir), "-u", str(target), "-f", charset, "-t", charset, str(rows)]
    program = "import sys, fugashi; fugashi.build_dictionary(sys.argv[1])"
    result = subprocess.run([sys.executable, "-P", "-c", program, shlex.join(arguments)], capture_output=True)
    # On a full disk the compiler reports success, and leaves a short file.
    if result.returncode or not target.exists() or dictionary_header(target).magic ^ _MAGIC != target.stat().st_size:
        detail = result.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the file is cut short"
        raise ExportError(f"MeCab could not compile the dictionary ({detail}). Check that the disk has room.")
