"""Parquet files, a batch of rows at a time."""

import io
import os
from collections.abc import Collection, Iterator
from itertools import islice
from typing import IO, Any

from arro3.io import read_parquet
from geomet import wkb

from placedict.files.tables.documents import keyed_grid
from placedict.files.tables.features import HOLDERS, cell_text, flat
from placedict.files.tables.posts import Document
from placedict.files.tables.table import SAMPLE_ROWS, Grid, NumberedRows
from placedict.files.text_files import TextFile, library_errors

_MARK = b"PAR1"


def parquet_grid(file: TextFile) -> Grid:
    sample = list(islice(_documents(file, None), SAMPLE_ROWS))
    headings = keyed_grid(str(file), "Parquet", lambda: sample, None).headings or []

    def rows(wanted: Collection[int] | None) -> NumberedRows:
        keys = {key for index, key in enumerate(headings) if wanted is None or index in wanted}
        needed = keys | {key.partition(".")[0] for key in keys} | {"geometry", *HOLDERS}
        for number, document in _documents(file, needed):
            yield number, [cell_text(document.get(key)) if key in keys else "" for key in headings]

    return Grid(str(file), "Parquet", rows, headings)


def _documents(file: TextFile, columns: Collection[str] | None) -> Iterator[tuple[int, Document]]:
    with (
        library_errors(file, "Parquet file"),
        file.path.open("rb") if file.member is None else io.BytesIO(file.content()) as stream,
    ):
        for number, record in enumerate(_records(stream, columns), 1):
            if isinstance(record.get("geometry"), bytes):
                record["geometry"] = wkb.loads(record["geometry"])
            yield number, flat(record)


def _records(stream: IO[bytes], columns: Collection[str] | None) -> Iterator[dict[str, Any]]:
    # The reader panics at a file that is cut short, and prints a trace as it does.
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - len(_MARK)))
    if stream.read() != _MARK:
        raise ValueError("its end is missing")
    try:
        for batch in read_parquet(stream, batch_size=SAMPLE_ROWS):
            names = [name for name in batch.column_names if columns is None or name in columns]
            for values in zip(*(batch[name].to_pylist() for name in names), strict=True):
                yield dict(zip(names, values, strict=True))
    except BaseException as error:
        # A panic is no Exception, and its class cannot be imported.
        raise ValueError("a part cannot be read") if type(error).__name__ == "PanicException" else error from None
