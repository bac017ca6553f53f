"""Fits discovery's weights: python -m placedict.train.discovery DATA

Each corpus is discovered as a user would, with and without the built-in places, and its labelled words are examples.
"""

import csv
import json
import logging
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from skl2onnx import to_onnx
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from placedict.discover import rank, weights
from placedict.discover.default import Evidence
from placedict.discover.formal import Pairs
from placedict.discover.knowledge import Knowledge
from placedict.discover.run import indexed, linker_for
from placedict.discover.shortenings import FormalNames, likeness, well_known_readings
from placedict.files.text_files import only_text_file
from placedict.ingest.run import ingest
from placedict.japanese.mecab import unidic
from placedict.japanese.text import normalise
from placedict.japanese.variants import loose_key, spelling_key
from placedict.numeric import metrics
from placedict.places.builtin import Naming, builtin
from placedict.records import DiscoverSettings, IngestOptions, SourceKind
from placedict.runtime.progress import silent
from placedict.runtime.scratch import scratch_folder
from placedict.store import open_store
from placedict.train.disguise import disguised
from placedict.train.tagging.lines import invented_posts

GAZETTEERS = ("postal/ken_all.zip", "gazetteers/geonlp_ksj-station-N02.csv", "gazetteers/localgovjp-utf8.csv")
# The labelled test words of the first two are kept out, so those corpora are read down to their rarer words.
LEAST_USES = {"forum": 2, "fukui_survey": 2, "posts": 2}
_TEST_WORDS = ("words/forum.tsv", "words/fukui.tsv", "real_words.tsv", "nickname_pool.tsv")
_CHATS = ("fukui_survey", "jmultiwoz", "multiparty_chat", "realpersonachat", "yj_news_chat")
_log = logging.getLogger(__name__)


class Examples(NamedTuple):
    signals: weights.Columns
    rows: Sequence[int]
    labels: Sequence[bool]
    corpus: str


class Word(NamedTuple):
    is_place: bool
    formal: str


def fit(data: Path, fixtures: Path = Path("fixtures")) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger().setLevel(logging.ERROR)
    _log.setLevel(logging.INFO)
    held_out = {normalise(row.get("name") or row["word"]) for file in _TEST_WORDS for row in _rows(data / file)}
    words: dict[str, dict[str, Word]] = defaultdict(dict)
    for row in (row for row in _rows(fixtures / "discovery/words.tsv") if row["name"] not in held_out):
        words[row["corpus"]][row["name"]] = Word(row["kind"] == "place", row["formal"] or row["name"])
    fitted = weights.fitted()
    fitted["shortening"] = _weights(list(_shortenings(held_out)))
    places, pairs = [], []
    for corpus, labelled in words.items():
        for of_places, of_pairs in _examples(data, next(data.glob(f"text/**/{corpus}.txt.xz")), labelled):
            places.append(of_places)
            pairs.append(of_pairs)
    with scratch_folder() as folder:
        pairs += (some for _, some in _examples(data, *_invented(fixtures / "tagging/invented_posts.txt", folder)))
        for of_places, of_pairs in _examples(data, *_simulated(data, words, folder)):
            places.append(of_places)
            pairs.append(of_pairs)
    fitted["place"] = _weights(places)
    boosting = GradientBoostingClassifier(
        n_estimators=200,
        max_depth=4,
        learning_rate=0.06,
        min_samples_leaf=15,
        max_features=0.3,
        subsample=0.7,
        random_state=0,
    )
    sample = np.zeros((1, len(pairs[0].signals)), dtype=np.float32)
    trees = to_onnx(_fitted(boosting, pairs), sample, options={"zipmap": False})
    weights.TREES_PATH.write_bytes(trees.SerializeToString())
    weights.PATH.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


def _invented(posts: Path, folder: Path) -> tuple[Path, dict[str, Word]]:
    """The real corpora have few clipped names. These posts have many, and the built-in places say what each means."""
    lines = invented_posts(posts)
    (folder / "posts.txt").write_text("\n".join(line.text for line in lines), encoding="utf-8")
    names = {line.text[start:end] for line in lines for start, end, _ in line.places}
    known = ((name, builtin().likeliest_kind(spelling_key(name))) for name in names)
    words = {name: Word(True, name if one.naming is Naming.STEM else one.place.name) for name, one in known if one}
    return folder / "posts.txt", words


def _simulated(data: Path, words: dict[str, dict[str, Word]], folder: Path) -> tuple[Path, dict[str, Word]]:
    labelled = {name: word for some in words.values() for name, word in some.items()}
    text = "".join(only_text_file(data / f"text/informal/{name}.txt.xz").whole() for name in _CHATS)
    text, meant = disguised(text, {name: reading for name in labelled if (reading := unidic().reading(name))})
    (folder / "simulated.txt").write_text(text, encoding="utf-8")
    return folder / "simulated.txt", {
        name: labelled[word] for nickname, word in meant.items() for name in (nickname, word)
    }


def _examples(data: Path, text: Path, words: dict[str, Word]) -> Iterator[tuple[Examples, Examples]]:
    corpus = text.name.partition(".")[0]
    files = [*((data / file, None) for file in GAZETTEERS), (text, SourceKind.CORPUS)]
    with scratch_folder() as folder, open_store(folder / "store.db", create=True) as db:
        ingest(db, files, IngestOptions(), silent)
        knowledge, vectors = Knowledge.from_store(db), None
        index = indexed(db, knowledge, DiscoverSettings(min_count=LEAST_USES.get(corpus)), folder, silent)
        for with_builtin in (False, True):
            settings = DiscoverSettings(builtin=with_builtin, repeatable=True)
            evidence = Evidence.of(index, vectors, knowledge, settings, silent)
            vectors, names = evidence.vectors, evidence.candidates.names
            rows = [row for row, name in enumerate(names) if name in words]
            places = [
                row
                for row, name in enumerate(names)
                if (words[name].is_place if name in words else evidence.seen.whole[row] > rank.THRESHOLD)
            ]
            linker = linker_for(db, settings)
            pairs = Pairs.of(
                evidence.candidates,
                places,
                evidence.seen.site[places],
                evidence.rankings(linker, places),
                knowledge,
                linker.region,
                builtin=with_builtin,
            )
            judged = [row for row, pair in enumerate(pairs.pairs) if pair.word in words]
            yield (
                Examples(evidence.signals, rows, [words[names[row]].is_place for row in rows], corpus),
                Examples(pairs.signals, judged, [_is_same(*pairs.pairs[row][:2], words) for row in judged], corpus),
            )


def _is_same(word: str, name: str, words: dict[str, Word]) -> bool:
    return bool(_keys(words[word].formal) & _keys(words[name].formal if name in words else name))


def _keys(name: str) -> set[str]:
    known = builtin().candidates(spelling_key(name))
    return {loose_key(name), *(loose_key(one.place.name) for one in known if one.naming is Naming.OTHER)}


def _shortenings(held_out: set[str]) -> Iterator[Examples]:
    """From the built-in nicknames and other names. A formal name is an example of a word that is short for nothing."""
    readings: dict[str, set[str]] = defaultdict(set)
    for name, reading in well_known_readings():
        readings[name].add(reading)
    formal_names, known = FormalNames(readings), builtin()
    meant = {
        word: {one.place.name for one in known.candidates(spelling_key(word)) if one.naming is not Naming.STEM}
        for word in sorted(known.names() - held_out)
        if known.has_besides_towns(spelling_key(word))
    }
    words = [word for word, names in meant.items() if names & readings.keys()]
    random.Random(0).shuffle(words)
    for half in range(2):
        some = words[half::2]
        pairs = [
            (word, *pair)
            for word, found in zip(some, formal_names.matches(some), strict=True)
            for pair in found.items()
            if pair[0] != word
        ]
        yield Examples(
            likeness(pairs), range(len(pairs)), [name in meant[word] for word, name, _ in pairs], f"half {half}"
        )


def _fitted(model: Any, examples: Sequence[Examples]) -> Any:
    """It logs how each corpus does when it is left out."""
    table = np.vstack([weights.table(some.signals)[list(some.rows)] for some in examples])
    labels = np.concatenate([some.labels for some in examples]).astype(int)
    corpora = np.repeat([some.corpus for some in examples], [len(some.rows) for some in examples])
    folds = LeaveOneGroupOut()
    scores = cross_val_predict(model, table, labels, groups=corpora, cv=folds, method="predict_proba")[:, 1]
    for corpus in dict.fromkeys(corpora.tolist()):
        likely, sure = (
            metrics.quality(labels[corpora == corpus] > 0, scores[corpora == corpus] >= least)
            for least in (rank.THRESHOLD, rank.SURE_THRESHOLD)
        )
        _log.info("%s: %s; when sure, %s", corpus, likely, sure)
    return model.fit(table, labels)


def _weights(examples: Sequence[Examples]) -> dict[str, float]:
    model = _fitted(LogisticRegression(max_iter=2_000), examples)
    values = np.round([*model.coef_[0], *model.intercept_], 3).tolist()
    return dict(zip([*examples[0].signals, "intercept"], values, strict=True))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


if __name__ == "__main__":
    typer.run(fit)
