"""JSON, JSON Lines and GeoJSON as tables, with a column for each key."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from placedict.errors import InputError
from placedict.files.tables.features import cell_text, flat, with_shapes
from placedict.files.tables.headings import hints
from placedict.files.tables.posts import Document, unwrapped
from placedict.files.tables.table import SAMPLE_ROWS, Grid, NumberedRows
from placedict.files.text_files import TextFile

JSON_LINES = "JSON Lines"
Documents = Callable[[], Iterable[tuple[int, Document]]]

_LINE_SUFFIXES = (".jsonl", ".ndjson", ".geojsonl", ".geojsons", ".geojsonseq")
# An X archive's files are scripts that assign their JSON to a variable.
_ASSIGNMENT = re.compile(r"\s*(?:window\.|var |const |let |Grailbird\.)[\w.]+\s*=")
_OPENING = re.compile(r'\x1e?(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*\[?\s*"[^"]*"\s*[,\]]')
_MOST_KEYS = 200
_RARE_BUT_WANTED = frozenset(("name", "reading", "alias", "lat", "lon", "kind", "prefecture", "city", "closed", "text"))


def is_json(file: TextFile) -> bool:
    if file.suffix in (".json", ".geojson", ".topojson", *_LINE_SUFFIXES):
        return True
    return bool(_OPENING.match(opening := file.opening()) or _ASSIGNMENT.match(opening))


def parse_line(text: str, file: str, line: int) -> Iterator[Document]:
    document = _parsed(text.lstrip("\x1e"), file, line)
    if not isinstance(document, dict):
        raise InputError(file, line, "the line is not a JSON object", "Write one {...} on each line")
    return unwrapped(document)


def grid(file: TextFile) -> Grid:
    if _is_json_lines(file):

        def documents() -> Iterator[tuple[int, Document]]:
            lines = ((line, text) for line, text in enumerate(file.lines(), 1) if text.strip())
            return ((line, flat(one)) for line, text in lines for one in parse_line(text, str(file), line))

        # A map's rarer keys matter, and its file is small beside a corpus.
        is_map = (
            bool(re.search('"(geometry|lat|latitude|緯度)"\\s*:', file.opening())) and '"text"' not in file.opening()
        )
        return keyed_grid(str(file), JSON_LINES, documents, None if is_map else SAMPLE_ROWS)
    text = file.whole()
    if assignment := _ASSIGNMENT.match(text):
        text = text[assignment.end() :].rstrip().removesuffix(";")
    form, records = _records(_parsed(text, str(file), 1), file)
    return listed_grid(str(file), form, records)


def listed_grid(file: str, form: str, records: Iterable[Document]) -> Grid:
    rows = list(enumerate(map(flat, records), 1))
    return keyed_grid(file, form, lambda: rows, None)


def keyed_grid(file: str, form: str, documents: Documents, searched: int | None) -> Grid:
    """Only the first `searched` documents are searched for keys."""
    counts = Counter(key for _, document in islice(documents(), searched) for key in document)
    common = dict(counts.most_common(_MOST_KEYS))
    headings = [key for key in counts if key in common or hints(key) & _RARE_BUT_WANTED][: 2 * _MOST_KEYS]

    def rows(wanted: Collection[int] | None) -> NumberedRows:
        keys = [(index, key) for index, key in enumerate(headings) if wanted is None or index in wanted]
        for line, document in documents():
            row = [""] * len(headings)
            for index, key in keys:
                row[index] = cell_text(document.get(key))
            yield line, row

    return Grid(file, form, rows, headings) if headings else Grid(file, form, lambda _: iter(()), ["value"])


def _is_json_lines(file: TextFile) -> bool:
    if file.suffix in _LINE_SUFFIXES:
        return not file.opening().startswith("[")
    first, ending, rest = file.opening().lstrip("\x1e").partition("\n")
    if not ending and first.startswith("{"):
        # The first line may be a long page of an API, or the whole of a large map.
        return bool(re.match(r'\{\s*"(data|statuses)"', first)) and len([line for line in file.head(2) if line]) == 2
    return first.startswith("{") and first.rstrip().endswith("}") and rest.lstrip("\x1e \n").startswith("{")


def _records(whole: Any, file: TextFile) -> tuple[str, Iterable[Document]]:
    if isinstance(whole, dict):
        if whole.get("type") == "Topology":
            from placedict.files.tables.maps import topology_features

            return "TopoJSON", topology_features(whole, file)
        if isinstance(whole.get("elements"), list):
            return "Overpass JSON", with_shapes(_documents(whole["elements"]))
        if isinstance(whole.get("features"), list):
            return "GeoJSON", _documents(whole["features"])
        if (
            len(whole) > 1
            and "data" not in whole
            and all(isinstance(one, dict) and not _longest_list(one, 1) for one in whole.values())
        ):
            # Records under their names or ids.
            return "JSON", [{"key": key, **one} for key, one in whole.items()]
        whole = [whole] if whole.keys() & {"geometry", "text", "statuses"} else _longest_list(whole, 3) or [whole]
    items = whole if isinstance(whole, list) else []
    documents = _documents(items) or [{"value": item} for item in items if isinstance(item, str)]
    return "JSON", (record for document in documents for record in unwrapped(document))


def _documents(items: list[Any]) -> list[Document]:
    return [item for item in items if isinstance(item, dict)]


def _longest_list(document: Document, depth: int) -> list[Document]:
    """An API's answer keeps its records under some key: data, or results.bindings."""
    if isinstance(document.get("data"), list):
        return _documents(document["data"])
    lists = [_documents(value) for value in document.values() if isinstance(value, list)]
    lists += [_longest_list(value, depth - 1) for value in document.values() if isinstance(value, dict) and depth]
    return max(lists, key=len, default=[])


def _parsed(text: str, file: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line, problem = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "too deep or too large")
        raise InputError(file, line, f"the JSON is broken ({problem})", "Mend it, or fetch the file again") from None
