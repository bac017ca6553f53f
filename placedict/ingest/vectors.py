"""Word vectors that were trained elsewhere."""

import logging
import re
import shutil
from pathlib import Path

import numpy as np

from placedict.errors import InputError
from placedict.files.text_files import TextFile, check_expansion
from placedict.ingest.recognise import VECTOR_HEADER
from placedict.japanese.text import normalise
from placedict.records import IngestOptions
from placedict.runtime.scratch import scratch_folder
from placedict.store.vectors import Vectors

_TEXT_ROW = re.compile(rb"\S+( [-+.\deE]+)+\s*")


def read_vectors(file: TextFile, options: IngestOptions) -> tuple[str, Vectors]:
    """The file's format and its vectors. Of words that normalise alike, the first and so commonest is kept."""
    from gensim.models import KeyedVectors

    logging.getLogger("gensim").setLevel(logging.ERROR)
    with file.binary() as stream:
        first, second = stream.readline(100_000), stream.readline(100_000)
    header = VECTOR_HEADER.fullmatch(first)
    pickled = first.startswith(b"\x80")
    if pickled and not options.trust_pickle:
        remedy = "If you trust its maker, add --trust-pickle; otherwise ask for word2vec format"
        raise InputError(str(file), None, "gensim's own files are pickles, which can run code when loaded", remedy)
    if not (pickled or header or _TEXT_ROW.fullmatch(first)):
        raise InputError(str(file), 1, "these are not word2vec vectors", "The first line should be `WORDS DIMENSIONS`")
    if header:
        check_expansion(file, int(header[1]) * int(header[2]))
    binary = bool(header) and not _TEXT_ROW.fullmatch(second)
    try:
        if pickled:
            loaded = KeyedVectors.load(str(file.path.absolute()))
            keyed = getattr(loaded, "wv", loaded)
        else:
            with scratch_folder() as folder:
                # gensim reads from a path, and knows only some kinds of compression.
                with file.binary() as stream, Path(folder, "vectors").open("wb") as copy:
                    copy.write(first.removeprefix(b"\xef\xbb\xbf"))
                    stream.readline(100_000)
                    shutil.copyfileobj(stream, copy)
                keyed = KeyedVectors.load_word2vec_format(
                    copy.name, binary=binary, no_header=not header, encoding=options.encoding or "utf-8"
                )
        rows = {normalise(str(word)): row for row, word in reversed(list(enumerate(keyed.index_to_key))) if word}
    except InputError:
        raise
    except Exception as error:  # gensim lets through whatever its parsing or unpickling raises.
        raise InputError(str(file), None, f"the vectors cannot be read ({error})", "Fetch the file again") from None
    words = sorted(filter(None, rows), key=rows.__getitem__)
    matrix = np.asarray(keyed.vectors[[rows[word] for word in words]], dtype=np.float32)
    if not np.isfinite(matrix).all():
        raise InputError(str(file), None, "some vectors are not numbers", "Train or export them again")
    return "gensim" if pickled else "word2vec binary" if binary else "word2vec text", Vectors.of(words, matrix)
