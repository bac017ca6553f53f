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


HEADER_BYTES = 72
_MAGIC = 0xEF718F77


def dictionary_header(path: Path) -> Header:
    with path.open("rb") as file:
        return Header(*struct.unpack("<8I", file.read(32).ljust(32)))


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """UTF-8 with no byte-order mark and LF endings: the only form that every analyser reads rightly."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def compile_dictionary(rows: Path, target: Path, dicdir: Path) -> None:
    """Compile in a subprocess, because MeCab's compiler answers a bad row by ending the process."""
    arguments = ["mecab-dict-index", "-d", str(dicdir), "-u", str(target), "-f", "utf8", "-t", "utf8", str(rows)]
    program = "import sys, fugashi; fugashi.build_dictionary(sys.argv[1])"
    result = subprocess.run([sys.executable, "-P", "-c", program, shlex.join(arguments)], capture_output=True)
    # On a full disk the compiler reports success, and leaves a short file.
    if result.returncode or not target.exists() or dictionary_header(target).magic ^ _MAGIC != target.stat().st_size:
        detail = result.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the file is cut short"
        raise ExportError(f"MeCab could not compile the dictionary ({detail}). Check that the disk has room.")
