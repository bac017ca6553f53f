"""How well discovery tells simulated nicknames, planted in the informal text, by their use alone.

python tests/benchmarks/planted.py DATA
"""

import csv
import lzma
import sys
import tempfile
from pathlib import Path

from placedict import NameFilter, Project
from placedict.records import DiscoverSettings, Method, Origin
from placedict.train.discovery import GAZETTEERS
from placedict.train.disguise import disguised


def main(data):
    with (data / "nickname_pool.tsv").open(encoding="utf-8", newline="") as file:
        pool = {row["word"]: row for row in csv.DictReader(file, delimiter="\t")}
    text = "".join(lzma.decompress(part.read_bytes()).decode() for part in sorted(data.glob("text/informal/*.xz")))
    text, meant = disguised(text, {word: row["reading"] for word, row in pool.items()}, seed=1)
    places = {nickname for nickname, word in meant.items() if pool[word]["kind"] == "place"}
    print(f"{len(meant)} nicknames, {len(places)} of them places")
    with tempfile.TemporaryDirectory() as folder:
        corpus, project = Path(folder, "planted.txt"), Project(Path(folder, "store.db"))
        corpus.write_text(text, encoding="utf-8")
        project.ingest(*(data / file for file in GAZETTEERS), corpus)
        for method in (Method.DEFAULT, Method.NEIGHBOURS):
            project.discover(DiscoverSettings(method=method))
            called = [one for one in project.names(NameFilter(origin=Origin.MINED, is_place=True)) if one.name in meant]
            right = [one for one in called if one.name in places]
            named = sum(one.alias_of == meant[one.name] for one in right)
            print(
                f"{method.value}: F1 {2 * len(right) / (len(called) + len(places)):.2f}; {named} get their formal name"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
