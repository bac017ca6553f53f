"""Which files of an archive or folder are its data."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from placedict.files.tables.skipped import Skipped
from placedict.files.text_files import TextFile, text_files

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
        is_archive = posts[0].member or any(file.name in ("account.js", "manifest.js") for file in files)
        kept = posts if is_archive else [file for file in files if file in posts or file.suffix != ".js"]
    else:
        kept = _one_of_each_map([file for file in files if file.suffix not in (*_NOT_TABLES, *_SHAPEFILE_PARTS)])
    kept_names = set(map(str, kept))
    for file in files:
        if kept and str(file) not in kept_names and file.suffix not in _SHAPEFILE_PARTS:
            skipped.add("files skipped for being copies, or not data", file.name)
    return kept or files[:1]


def _one_of_each_map(files: Sequence[TextFile]) -> list[TextFile]:
    """国土数値情報 zips one map in several formats and encodings."""

    def subject(file: TextFile) -> str:
        whole = _ENCODING_FOLDER.sub("", f"{file.path.as_posix()}/{file.member or ''}".rstrip("/"))
        return str(PurePosixPath(whole).with_suffix("")) if file.suffix in _MAPS else str(file)

    def rank(file: TextFile) -> tuple[int, bool]:
        return _MAPS.index(file.suffix) if file.suffix in _MAPS else 0, "utf" not in str(file).lower()

    best = {subject(file): file for file in sorted(files, key=rank, reverse=True)}
    return [file for file in files if best[subject(file)] is file]
