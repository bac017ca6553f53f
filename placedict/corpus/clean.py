"""A corpus reduced to its evidence: no URLs, handles, retweets or repeats. The result is shuffled, on disk."""

import html
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from placedict.errors import InputError
from placedict.files.fingerprints import is_in_place
from placedict.files.tables.texts import TextBlock, text_blocks
from placedict.japanese.text import normalise
from placedict.records import Source
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress
from placedict.runtime.shell import command_line

_LINES_PER_SHARD = 60_000
_MAX_SHARDS = 512
_PART_LENGTH = 900_000

_NOT_EVIDENCE = re.compile(
    r"(?<![A-Za-z])[RQ]T ?:? ?@.*|(?:https?://|www\.|pic\.twitter\.com/)[!-~]+|[\w.+-]{0,64}@[\w.-]+", re.ASCII
)
# Copies differ in their numbers, punctuation and emoji.
_INCIDENTAL = re.compile(r"[\W\d_]+")


def clean(text: str) -> str:
    text = normalise(html.unescape(text) if "&" in text else text)
    if "@" in text or "/" in text or "www." in text:
        text = " ".join(_NOT_EVIDENCE.sub(" ", text).split())
    return text


def corpus_blocks(source: Source) -> Iterator[TextBlock]:
    """Corpora stay outside the store, so the file is checked to be the one that was ingested."""
    path = Path(source.path)
    if not path.exists():
        remedy = f"Ingest it from its new place, or run `placedict forget {command_line(source.name)}`"
        raise InputError(path, None, "the corpus is no longer there", remedy)
    if not is_in_place(source):
        raise InputError(path, None, "the corpus has changed since it was ingested", "Ingest it again")
    return text_blocks(path, source.options)


def write_shards(corpora: Sequence[Source], folder: Path, progress: Progress) -> list[Path]:
    """Share the cleaned lines among files by their hash. Copies meet in one file, so memory need not hold them all."""
    total = sum(source.size for source in corpora)
    count = min(_MAX_SHARDS, -(-total // _LINES_PER_SHARD))
    blocks = [corpus_blocks(source) for source in sorted(corpora, key=lambda source: source.fingerprint)]
    done = 0
    for lines, shares in parallel_map(partial(_shared_out, count), (block for some in blocks for block in some)):
        for number, content in shares.items():
            with (folder / f"{number:03}.shard").open("ab") as shard:
                shard.write(content)
        done += lines
        progress("Reading the corpus", min(done, total), total)
    return sorted(folder.glob("*.shard"))


def distinct_parts(shard: Path) -> Iterator[tuple[Path, str]]:
    """A shard's distinct lines, in files of a size that a worker can hold, each with its text."""
    seen: set[int] = set()
    with shard.open(encoding="utf-8", newline="\n") as stream:
        for number, lines in enumerate(iter(lambda: stream.readlines(_PART_LENGTH), [])):
            kept = []
            for line in sorted(lines):
                if (key := int(line[:16], 16)) not in seen:
                    seen.add(key)
                    kept.append(line[16:])
            if text := "".join(kept):
                part = shard.with_name(f"{shard.stem}-{number:05}.part")
                part.write_bytes(text.encode())
                yield part, text
    shard.unlink()


def _shared_out(count: int, block: TextBlock) -> tuple[int, dict[int, bytes]]:
    shares = defaultdict(list)
    texts = block.texts()
    for text in map(clean, texts):
        if essence := _INCIDENTAL.sub("", text).encode():
            first, second = zlib.crc32(essence), zlib.crc32(essence[::-1])
            shares[second % count].append(f"{first:08x}{second:08x}{text}\n")
    return len(texts), {number: "".join(lines).encode() for number, lines in shares.items()}
