"""Fits discovery's weights: python -m placedict.train.discovery DATA

Each corpus is discovered as a user would, with and without the built-in places, and its labelled words are examples.
"""

import csv
import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier

from placedict.discover import rank, weights
from placedict.discover.default import Evidence
from placedict.discover.formal import Pair, Pairs
from placedict.discover.knowledge import Knowledge
from placedict.discover.run import indexed, linker_for
from placedict.discover.shortenings import well_known_readings
from placedict.files.text_files import only_text_file
from placedict.ingest.run import ingest
from placedict.japanese.mecab import unidic
from placedict.japanese.text import normalise
from placedict.japanese.variants import loose_key, spelling_key
from placedict.numeric import metrics
from placedict.numeric.arrays import Floats, Mask
from placedict.places.builtin import Naming, builtin
from placedict.records import DiscoverSettings, IngestOptions, SourceKind
from placedict.runtime.progress import silent
from placedict.runtime.scratch import scratch_folder
from placedict.store import open_store
from placedict.train.disguise import disguised
from placedict.train.shortenings import shortening_weights
from placedict.train.tagging.lines import invented_posts

GAZETTEERS = ("postal/ken_all.zip", "gazetteers/geonlp_ksj-station-N02.csv", "gazetteers/localgovjp-utf8.csv")
# The labelled test words of the first two are kept out, so those corpora are read down to their rarer words.
LEAST_USES = {"forum": 2, "fukui_survey": 2, "posts": 2}
_TEST_WORDS = ("words/forum.tsv", "words/fukui.tsv", "real_words.tsv", "nickname_pool.tsv")
_CHATS = ("informal/fukui_survey", "informal/asdc", "informal/quasi_reviews", "informal/yj_news_chat", "forum")
# Their licence is share-alike, so they only show how the models do on other text.
_NOT_FITTED = ("jmultiwoz", "multiparty_chat")
# Few labelled places can be told only by their use.
_SIMULATED_WEIGHT = 3.0
_log = logging.getLogger(__name__)


class Examples(NamedTuple):
    table: Floats
    labels: Mask
    corpus: str
    weight: float = 1

    @classmethod
    def of(cls, signals: weights.Columns, labels: Sequence[bool | None], corpus: str) -> "Examples":
        """None is for a row whose answer is not known."""
        rows = [row for row, label in enumerate(labels) if label is not None]
        return cls(weights.table(signals)[rows], np.array([labels[row] for row in rows], dtype=bool), corpus)


class Lessons(NamedTuple):
    """For each of the three models."""

    place: Examples
    same_place: Examples
    formal_name: Examples


class Word(NamedTuple):
    is_place: bool
    formal: str


def fit(data: Path, fixtures: Path = Path("fixtures")) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger().setLevel(logging.ERROR)
    _log.setLevel(logging.INFO)
    tests = [*(data / file for file in _TEST_WORDS), fixtures / "discovery/news_check.tsv"]
    held_out = {normalise(row.get("name") or row["word"]) for file in tests for row in _rows(file)}
    words: dict[str, dict[str, Word]] = defaultdict(dict)
    for row in (row for row in _rows(fixtures / "discovery/words.tsv") if row["name"] not in held_out):
        words[row["corpus"]][row["name"]] = Word(row["kind"] == "place", row["formal"] or row["name"])
    # The trees take this model's answer as a signal, so it comes first.
    content = json.dumps(shortening_weights(held_out), indent=1, ensure_ascii=False)
    weights.PATH.write_text(f"{content}\n", encoding="utf-8", newline="")
    weights.fitted.cache_clear()
    real = [
        one
        for corpus, labelled in words.items()
        for one in _lessons(data, next(data.glob(f"text/**/{corpus}.txt.xz")), labelled)
    ]
    with scratch_folder() as folder:
        invented = list(_lessons(data, *_invented(fixtures / "tagging/invented_posts.txt", folder)))
        simulated = list(_lessons(data, *_simulated(data, words, held_out, folder)))
    places = [*(one.place for one in real), *(one.place._replace(weight=_SIMULATED_WEIGHT) for one in simulated)]
    _write(weights.PLACE, places)
    _write(weights.SAME_PLACE, [one.same_place for one in real + invented + simulated])
    _write(weights.FORMAL_NAME, [one.formal_name for one in real + invented + simulated])


def _invented(posts: Path, folder: Path) -> tuple[Path, dict[str, Word]]:
    """The real corpora have few clipped names. These posts have many, and the built-in places say what each means."""
    lines = invented_posts(posts)
    (folder / "posts.txt").write_text("\n".join(line.text for line in lines), encoding="utf-8")
    names = {line.text[start:end] for line in lines for start, end, _ in line.places}
    known = ((name, builtin().likeliest_kind(spelling_key(name))) for name in names)
    meant = {name: name if one.naming is Naming.STEM else one.place.name for name, one in known if one}
    # Where the posts speak of 西宮北口, that is what 西北 is short for, and not its station.
    words = {
        name: Word(True, formal[:-1] if formal[:-1] in names - {name} else formal) for name, formal in meant.items()
    }
    return folder / "posts.txt", words


def _simulated(
    data: Path, words: dict[str, dict[str, Word]], held_out: set[str], folder: Path
) -> tuple[Path, dict[str, Word]]:
    labelled = {name: Word(True, name) for name, _ in well_known_readings() if name not in held_out}
    labelled |= {name: word for corpus in words if corpus not in _NOT_FITTED for name, word in words[corpus].items()}
    text = "".join(only_text_file(data / f"text/{name}.txt.xz").whole() for name in _CHATS)
    text, meant = disguised(text, {name: reading for name in labelled if (reading := unidic().reading(name))})
    (folder / "simulated.txt").write_text(text, encoding="utf-8")
    return folder / "simulated.txt", {
        name: labelled[word] for nickname, word in meant.items() for name in (nickname, word)
    }


def _lessons(data: Path, text: Path, words: dict[str, Word]) -> Iterator[Lessons]:
    corpus = text.name.partition(".")[0]
    files = [*((data / file, None) for file in GAZETTEERS), (text, SourceKind.CORPUS)]
    with scratch_folder() as folder, open_store(folder / "store.db", create=True) as db:
        ingest(db, files, IngestOptions(), silent)
        knowledge, vectors = Knowledge.from_store(db), None
        index = indexed(db, knowledge, DiscoverSettings(min_count=LEAST_USES.get(corpus)), folder, silent)
        for with_builtin in (False, True):
            settings = DiscoverSettings(builtin=with_builtin)
            evidence = Evidence.of(index, vectors, knowledge, settings, silent)
            vectors, names = evidence.vectors, evidence.candidates.names
            places = [
                row
                for row, name in enumerate(names)
                if (words[name].is_place if name in words else evidence.seen.whole[row] > rank.THRESHOLD)
            ]
            linker = linker_for(db, settings)
            pairs = evidence.pairs(
                places, evidence.rankings(linker, places), knowledge, linker.region, builtin=with_builtin
            )
            formals = {word.formal for word in words.values() if word.is_place} | pairs.known
            is_place = [words[name].is_place if name in words else None for name in names]
            yield Lessons(
                Examples.of(evidence.signals, is_place, corpus),
                Examples.of(pairs.alike, [_is_same(pair, pairs, words, formals) for pair in pairs.pairs], corpus),
                Examples.of(pairs.fuller, [_is_formal(pair, pairs, words) for pair in pairs.pairs], corpus),
            )


def _is_same(pair: Pair, pairs: Pairs, words: dict[str, Word], formals: set[str]) -> bool | None:
    """Not known of a name that nobody has labelled, which may be one more spelling of the place."""
    word, name = pair
    is_a_place = name in pairs.uses or name in pairs.known or (name in words and words[name].is_place)
    if word not in words or not is_a_place:
        return None
    if _keys(words[word].formal) & _keys(words[name].formal if name in words else name):
        return True
    return False if name in words or name in formals or builtin().named(name) else None


def _is_formal(pair: Pair, pairs: Pairs, words: dict[str, Word]) -> bool | None:
    word, name = pair
    if word not in words:
        return None
    formal = words[word].formal
    return formal != word and (name == formal or (name in pairs.known and bool(_keys(formal) & _keys(name))))


def _keys(name: str) -> set[str]:
    known = builtin().candidates(spelling_key(name))
    return {loose_key(name), *(loose_key(one.place.name) for one in known if one.naming is Naming.OTHER)}


def _write(path: Path, examples: Sequence[Examples]) -> None:
    """It logs how each corpus does when it is left out."""
    _log.info(path.stem)
    for corpus in dict.fromkeys(some.corpus for some in examples):
        own = [some for some in examples if some.corpus == corpus]
        trees = _trees([some for some in examples if some.corpus != corpus])
        scores = trees.predict_proba(np.vstack([some.table for some in own]))[:, 1]
        labels = np.concatenate([some.labels for some in own])
        likely, sure = (metrics.quality(labels, scores >= least) for least in (rank.THRESHOLD, rank.SURE_THRESHOLD))
        _log.info("  %s: %s; when sure, %s", corpus, likely, sure)
    sample = examples[0].table[:1].astype(np.float32)
    path.write_bytes(to_onnx(_trees(examples), sample, options={"zipmap": False}).SerializeToString())


def _trees(examples: Sequence[Examples]) -> HistGradientBoostingClassifier:
    fitted = [some for some in examples if some.corpus not in _NOT_FITTED]
    trees = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=250,
        max_depth=5,
        min_samples_leaf=12,
        l2_regularization=4,
        max_features=0.25,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
    return trees.fit(
        np.vstack([some.table for some in fitted]).astype(np.float32),
        np.concatenate([some.labels for some in fitted]).astype(int),
        np.repeat([some.weight for some in fitted], [len(some.labels) for some in fitted]),
    )


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


if __name__ == "__main__":
    typer.run(fit)
