"""Users' files as lines of text, whatever their encoding or compression."""

import codecs
import io
import json
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from placedict.errors import InputError

MAX_LINE_LENGTH = 10_000_000
MAX_EXPANSION = 200
ALWAYS_ALLOWED_SIZE = 256_000_000

OUTPUT_RECORD = ".placedict-files.json"
"""Lists the files that we wrote into its folder."""

SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
BINARY_TABLES = (*SPREADSHEETS, ".parquet", ".shp", ".gpkg")

_NESTED = "!/"
_STORE_HEADER = re.compile(rb"SQLite format 3\0.{52}PLDC", re.DOTALL)
_EXPORTED = re.compile(r"user\.(csv|dic)|userdict_ja\.txt|(synonyms|report)\.txt|(places|patterns)\.\w+")
_ENCODINGS = ("utf-8", "utf-8-sig", "cp932", "euc_jis_2004", "utf-16", "utf-16-le", "utf-16-be")
_SAMPLE_BYTES = 16_384
_BLOCK_LENGTH = 1_000_000
# Windows packs large files so, and Python cannot unpack them.
_DEFLATE64 = 9
_NOT_DATA = re.compile(r"\.|__macosx|~\$|thumbs\.db|desktop\.ini|(readme|licen[cs]es?)(?![a-z])")
_NOT_A_TYPE = re.compile(r"\.(gz|xz|bz2|zip|bak|old|[\d_-]+)")


@dataclass(frozen=True)
class TextFile:
    """A file, or one member of a zip archive."""

    path: Path
    member: str | None = None
    stated_encoding: str | None = None

    def __str__(self) -> str:
        return f"{self.path} ({self.member})" if self.member else str(self.path)

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name if self.member else self.path.name

    @property
    def suffix(self) -> str:
        """The file's type, less any rotation or compression: .csv for a.csv.1.gz."""
        suffixes = PurePosixPath(self.name.lower()).suffixes
        return next((suffix for suffix in reversed(suffixes) if not _NOT_A_TYPE.fullmatch(suffix)), "")

    @cached_property
    def encoding(self) -> str:
        if self.stated_encoding:
            return self.stated_encoding
        with self.binary() as stream:
            return encoding_of(stream.read(_SAMPLE_BYTES), self)

    def beside(self, suffix: str) -> "TextFile | None":
        """The file of the same name but for its ending, as a shapefile has several."""
        for ending in (suffix, suffix.upper()):
            if self.member:
                other = replace(self, member=f"{self.member.rpartition('.')[0]}{ending}")
            else:
                other = replace(self, path=self.path.with_suffix(ending))
            with suppress(InputError, KeyError), other.binary():
                return other
        return None

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        from xopen import xopen

        with read_errors(self):
            if self.member is None:
                with xopen(self.path, "rb", threads=0) as stream:
                    yield stream
            else:
                with ExitStack() as stack:
                    member: IO[bytes] = stack.enter_context(self.path.open("rb"))
                    for name in self.member.split(_NESTED):
                        member = stack.enter_context(stack.enter_context(zipfile.ZipFile(member)).open(name))
                    yield member

    def blocks(self) -> Iterator[list[str]]:
        """Whole lines without their endings, about a million characters at a time."""
        lines_read = length = 0
        with self._text() as stream:
            # The first block is short, since often only the opening lines are wanted.
            while block := self._decoded(stream, _BLOCK_LENGTH if length else _SAMPLE_BYTES):
                check_expansion(self, length + len(block))
                lines = (block if length else block.removeprefix("\ufeff")).removesuffix("\n").split("\n")
                lines_read += len(lines)
                length += len(block)
                if len(lines[-1]) > MAX_LINE_LENGTH:
                    raise _too_long(str(self), lines_read)
                yield lines

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def head(self, count: int) -> list[str]:
        return list(islice(self.lines(), count))

    def opening(self) -> str:
        """The first few thousand characters that are not white space, however long the first line is."""
        with self._text(errors="replace") as stream:
            return stream.read(_SAMPLE_BYTES).lstrip("\ufeff \t\n")

    def whole(self) -> str:
        blocks, length = [], 0
        with self._text() as stream:
            while block := self._decoded(stream, _BLOCK_LENGTH):
                blocks.append(block)
                check_expansion(self, length := length + len(block))
        return "".join(blocks).removeprefix("\ufeff")

    def content(self) -> bytes:
        content = bytearray()
        with self.binary() as stream:
            while block := stream.read(_BLOCK_LENGTH):
                content += block
                check_expansion(self, len(content))
        return bytes(content)

    @contextmanager
    def _text(self, errors: str = "strict") -> Iterator[IO[str]]:
        encoding = self.encoding
        with self.binary() as stream:
            try:
                text = io.TextIOWrapper(cast("io.BufferedReader", stream), encoding, errors)
            except LookupError:
                raise InputError(str(self), None, f"{encoding} is not an encoding", "Try utf-8 or cp932") from None
            yield text

    def _decoded(self, stream: IO[str], length: int) -> str:
        try:
            return stream.read(length) + stream.readline(MAX_LINE_LENGTH + 1)
        except UnicodeError:
            with self._text(errors="replace") as lenient:
                line = next((number for number, text in enumerate(lenient, 1) if "\ufffd" in text), None)
            remedy = "Save the whole file as UTF-8, or name its encoding with --encoding"
            raise InputError(str(self), line, f"the text is not valid {self.encoding}", remedy) from None


def encoding_of(sample: bytes, file: TextFile) -> str:
    import chardet

    found = chardet.detect(
        sample[:_SAMPLE_BYTES], include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )
    if found["encoding"] is None:
        raise InputError(str(file), None, "this is not a text file", "Save it as CSV or plain text")
    return found["encoding"]


def stream_blocks(stream: Any, name: str, encoding: str | None) -> Iterator[list[str]]:
    """The lines of a pipe, as soon as they arrive. A pipe cannot be sampled first, so it is UTF-8 unless stated.

    On Windows, `echo` writes the code page and `type` passes a file on, so the first bytes beyond ASCII decide.
    """
    is_undecided, encoding = encoding is None and sys.platform == "win32", encoding or "utf-8"
    decoder = _decoder(encoding, name)
    pending, lines_read, content = "", 0, b"?"
    while content:
        content = stream.read1(_BLOCK_LENGTH)
        if is_undecided and not content.isascii():
            content += b"" if content.endswith(b"\n") else stream.readline(_SAMPLE_BYTES)
            is_undecided, encoding = False, _windows_encoding(content)
            decoder = _decoder(encoding, name)
        try:
            *lines, pending = (pending + decoder.decode(content, final=not content)).split("\n")
        except UnicodeDecodeError as error:
            line = lines_read + 1 + error.object.count(b"\n", 0, error.start)
            raise InputError(
                name, line, f"the text is not valid {encoding}", "Name its encoding with --encoding"
            ) from None
        lines += [pending] if pending and not content else []
        lines_read += len(lines)
        if len(pending) > MAX_LINE_LENGTH:
            raise _too_long(name, lines_read + 1)
        if lines:
            yield [line.removesuffix("\r") for line in lines]


def _decoder(encoding: str, name: str) -> codecs.IncrementalDecoder:
    try:
        return codecs.getincrementaldecoder("utf-8-sig" if encoding == "utf-8" else encoding)()
    except LookupError:
        raise InputError(name, None, f"{encoding} is not an encoding", "Try utf-8 or cp932") from None


def _windows_encoding(content: bytes) -> str:
    """By the first line that is not ASCII: one line is too short for chardet, and cp932 is hardly ever valid UTF-8."""
    if content.startswith(codecs.BOM_UTF16_LE):
        return "utf-16"
    try:
        codecs.utf_8_decode(next(line for line in content.split(b"\n") if not line.isascii()))
    except UnicodeDecodeError:
        return "cp932"
    return "utf-8"


def _too_long(file: str, line: int) -> InputError:
    return InputError(
        file, line, f"the line is longer than {MAX_LINE_LENGTH:,} characters", "Put one item on each line"
    )


@contextmanager
def read_errors(file: Path | TextFile) -> Iterator[None]:
    """Turn a failure to read a file into an InputError."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(str(file), None, "there is no such file", "Check the path") from None
    except (PermissionError, IsADirectoryError) as error:
        raise InputError(str(file), None, f"it cannot be read ({error.strerror})", "Give a readable file") from None
    except (OSError, EOFError, zipfile.BadZipFile, lzma.LZMAError, zlib.error) as error:
        raise InputError(str(file), None, f"it is damaged or cut short ({error})", "Fetch it again") from None


@contextmanager
def library_errors(file: TextFile, what: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each layer of these formats has errors of its own.
        problem = f"it is damaged, or is not a {what} ({error})"
        raise InputError(
            str(file), getattr(error, "lineno", None), problem, "Fetch it again, or save it as CSV"
        ) from None


def text_files(path: Path, encoding: str | None = None) -> list[TextFile]:
    """The file itself, the members of a zip archive, or everything in a folder, less hidden files and notices."""
    if path.is_dir():
        files = [file for inner in files_under(path) for file in text_files(inner, encoding)]
    elif _is_archive(file := TextFile(path, None, encoding)):
        files = _members(file)
    else:
        files = [file]
    if not files:
        raise InputError(path, None, "it holds no files other than placedict's own", "Check the path")
    return files


def _is_archive(file: TextFile) -> bool:
    return file.suffix not in SPREADSHEETS and re.search(r"\.(zip|kmz)(\.\d+)?$", file.name.lower()) is not None


def _members(archive: TextFile) -> list[TextFile]:
    """The government zips a zip for each prefecture, so one more level is opened."""
    with archive.binary() as stream, zipfile.ZipFile(stream) as opened:
        members = [member for member in opened.infolist() if not member.is_dir()]
    if any(member.flag_bits & 1 for member in members):
        raise InputError(str(archive), None, "the archive has a password", "Unpack it first")
    if any(member.compress_type == _DEFLATE64 for member in members):
        raise InputError(str(archive), None, "the archive is compressed with Deflate64", "Unpack it first")
    check_expansion(archive, sum(member.file_size for member in members))
    names = sorted(member.filename for member in members if not _left_out(PurePosixPath(member.filename).parts))
    if archive.member:
        return [replace(archive, member=f"{archive.member}{_NESTED}{name}") for name in names]
    files = (replace(archive, member=name) for name in names)
    return [inner for file in files for inner in (_members(file) if _is_archive(file) else [file])]


def check_expansion(file: TextFile, size: int) -> None:
    if size > max(ALWAYS_ALLOWED_SIZE, MAX_EXPANSION * file.path.stat().st_size):
        problem = f"it expands to more than {MAX_EXPANSION} times its size"
        raise InputError(str(file), None, problem, "If that is intended, unpack it first")


def only_text_file(path: Path, encoding: str | None = None) -> TextFile:
    files = text_files(path, encoding)
    if len(files) != 1:
        raise InputError(path, None, f"it holds {len(files)} files", "Give one file")
    return files[0]


def files_under(folder: Path) -> list[Path]:
    """Without stores and what placedict wrote, so that a project's own folder can be ingested."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name for name in folders if not _left_out([name]) and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        ours = _written_by_us(Path(parent), names)
        files = (Path(parent, name) for name in names if name not in ours and not _left_out([name]))
        found += [file for file in files if file.is_file() and not is_store(file)]
    return sorted(found)


def _written_by_us(folder: Path, names: list[str]) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        if OUTPUT_RECORD in names:
            return set(json.loads((folder / OUTPUT_RECORD).read_bytes()))
        # 0.1 kept no record.
        if "report.txt" in names and (folder / "report.txt").read_bytes().startswith(b"placedict export:"):
            return set(filter(_EXPORTED.fullmatch, names))
    return set()


def is_store(file: Path) -> bool:
    with read_errors(file), file.open("rb") as stream:
        start = stream.read(72)
    is_journal = file.name.endswith("-journal") and file.with_name(file.name.removesuffix("-journal")).exists()
    return is_journal or _STORE_HEADER.match(start) is not None


def _left_out(parts: Iterable[str]) -> bool:
    return any(_NOT_DATA.match(part.lower()) for part in parts)
