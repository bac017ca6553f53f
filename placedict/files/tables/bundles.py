"""Reading a file, an archive or a folder as tables. In a bundle, what is not data is passed over and named."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from placedict.errors import InputError
from placedict.files.tables.questions import question
from placedict.files.tables.reader import all_tables, has_chosen
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Table
from placedict.files.text_files import TextFile, text_files
from placedict.records import IngestOptions, SourceKind

_SHAPEFILE_PARTS = (".dbf", ".shx", ".prj", ".cpg", ".sbn", ".sbx", ".qix", ".qpj", ".qmd")
_NOT_TABLES = frozenset(
    ".xml .xsd .gml .html .htm .css .pdf .doc .docx .png .jpg .jpeg .gif .svg .mp4 .onnx .dic .db .py .sh .toml".split()
)
_X_POSTS = re.compile(r"(tweets?|note-tweet|community-tweet)(-part\d+)?\.js")
_MAPS = (".geojson", ".gpkg", ".shp", ".topojson", ".kml")
_ENCODING_FOLDER = re.compile(r"(?i)(?<![^/])(utf-?8|shift[-_]?jis|sjis)/")


def data_files(path: Path, encoding: str | None, skipped: Skipped) -> list[TextFile]:
    files = text_files(path, encoding)
    if len(files) == 1:
        shapes = files[0].beside(".shp") if files[0].suffix in _SHAPEFILE_PARTS else None
        return [shapes or files[0]]
    # An X archive also holds its owner's private messages.
    if posts := [file for file in files if _X_POSTS.fullmatch(file.name)]:
        kept = [file for file in files if file in posts or (file.member is None and file.suffix != ".js")]
        kept = posts if any(file.name in ("account.js", "manifest.js") for file in files) else kept
    else:
        kept = _one_of_each_map([file for file in files if file.suffix not in (*_NOT_TABLES, *_SHAPEFILE_PARTS)])
    kept_names = set(map(str, kept))
    for file in files:
        if kept and str(file) not in kept_names and file.suffix not in _SHAPEFILE_PARTS:
            skipped.add("files skipped for being copies, or not data", file.name)
    return kept or files[:1]


def tables_for(
    path: Path, options: IngestOptions, kind: SourceKind, fits: Callable[[Table], bool], skipped: Skipped
) -> Iterator[tuple[TextFile, Table]]:
    """The tables that fit. If none does, the user is asked about the first."""
    unfit, found = None, False
    for file in data_files(path, options.encoding, skipped):
        tables = all_tables(file, options.columns, skipped)
        for table in tables:
            if has_chosen(table, options.columns) and fits(table) and not is_a_note(table, tables):
                found = True
                yield file, table
            else:
                unfit = unfit if unfit and any(one.values for one in unfit.profiles) else table
                skip_table(file, table, kind, skipped)
    if not found:
        raise nothing_found(path, unfit, kind, options.columns)


def nothing_found(path: Path, table: Table | None, kind: SourceKind | None, chosen: Mapping[str, str]) -> InputError:
    if table is None:
        return InputError(path, None, "it shows no table", "If its sheets are hidden, unhide the one to read")
    return question(table, kind, chosen)


def skip_table(file: TextFile, table: Table, kind: SourceKind, skipped: Skipped) -> None:
    if any(profile.values for profile in table.profiles):
        what = {SourceKind.CORPUS: "texts", SourceKind.QUERIES: "queries"}.get(kind, "list of places")
        skipped.add(
            f"{'sheets' if table.grid.sheet else 'files'} skipped for having no {what}", table.grid.sheet or file.name
        )


def is_a_note(table: Table, sheets: Sequence[Table]) -> bool:
    """A sheet of remarks beside those with tables."""
    return not table.has_header and len(table.headings) == 1 and any(other.has_header for other in sheets)


def _one_of_each_map(files: Sequence[TextFile]) -> list[TextFile]:
    """国土数値情報 zips one map in several formats and encodings."""

    def subject(file: TextFile) -> str:
        whole = _ENCODING_FOLDER.sub("", f"{file.path.as_posix()}/{file.member or ''}".rstrip("/"))
        return str(PurePosixPath(whole).with_suffix("")) if file.suffix in _MAPS else str(file)

    def rank(file: TextFile) -> tuple[int, bool]:
        return _MAPS.index(file.suffix) if file.suffix in _MAPS else 0, "utf" not in str(file).lower()

    best = {subject(file): file for file in sorted(files, key=rank, reverse=True)}
    return [file for file in files if best[subject(file)] is file]
