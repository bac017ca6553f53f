"""The data that the shipped model learns from. Only sources whose terms allow that are read."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from placedict.corpus.index import read_corpora
from placedict.corpus.mentions import find_mentions
from placedict.files.fingerprints import source_fingerprint
from placedict.ingest.standalone import read_entries, read_labels
from placedict.japanese import lexicon
from placedict.japanese.mecab import unidic
from placedict.japanese.text import closed_up, morae
from placedict.model.landmark import Model
from placedict.places.rows import read_rows, sight_files
from placedict.records import Example, IngestOptions, PlaceType, Source, SourceKind
from placedict.runtime.progress import Progress
from placedict.runtime.scratch import scratch_folder
from placedict.train.teachers import UNTAUGHT

_SHELTERS, _POSTAL = "gazetteers/gsi_shelters.tsv.gz", "postal/utf_ken_all.zip"
# File, how many of its names the teachers are asked about, and credit.
NAME_LISTS = (
    (_SHELTERS, 22_000, "国土地理院 (free with credit)"),
    (_POSTAL, 14_000, "日本郵便 (no copyright claimed)"),
    ("postal/jigyosyo.zip", 9_000, "日本郵便 (no copyright claimed)"),
    ("gazetteers/geonlp_ksj-station-N02.csv", 4_000, "国土数値情報, 情報試作室 (CC BY 4.0)"),
    ("gazetteers/GAZETTEER_OF_JAPAN_2007.csv", 4_000, "日本国政府 地名集日本 (free with credit)"),
    ("gazetteers/170003_tourism.csv", 3_000, "石川県 (CC BY 4.0)"),
    ("gazetteers/nsi_brands_jp.tsv", 2_000, "name-suggestion-index (BSD-3-Clause)"),
)
TEXTS = {
    "text/informal/asdc.txt.xz": "Megagon Labs, Recruit (CC BY 4.0)",
    "text/informal/quasi_reviews.txt.xz": "Megagon Labs, Recruit (CC BY 4.0)",
    "text/informal/fukui_survey.txt.xz": "福井県観光連盟 (CC BY)",
    "text/informal/yj_news_chat.txt.xz": "Akasaki and Kaji, Yahoo Japan (CC BY 4.0)",
    "text/formal/wikinews.txt.xz": "ウィキニュース contributors (CC BY 2.5)",
    "queries/yj_voice_assist.txt": "Akasaki and Sassano, Yahoo Japan (CC BY 4.0)",
}
CREDITS = {
    "landmarks/train.tsv": "labels derived by model-written rules from lists of 日本郵便, 国土地理院, 国土数値情報, "
    "文化庁 日本遺産, 石川県, municipal food-business open data via Japan Food Facilities (CC BY or PDL), "
    "name-suggestion-index (BSD-3-Clause), Sudachi synonyms (Apache-2.0), IPADIC (NAIST licence), 金融庁 EDINET "
    "(PDL 1.0) and 青空文庫's index (CC BY 4.0)",
    "fixtures/model": "well-known landmarks and their look-alikes, model-labelled for placedict",
    "built-in sights": "model-written for placedict",
    "chiVe": "word vectors, and their words; Works Applications (Apache-2.0)",
    "unidic-lite": "word classes and nouns; The UniDic Consortium (BSD-3-Clause)",
    **{file: credit for file, _, credit in NAME_LISTS},
    **TEXTS,
}
_CORPUS_NOUNS, _DICTIONARY_NOUNS, _VECTOR_WORDS = 15_000, 5_000, 40_000
_PRETRAINING_NAMES_OF_A_LIST, _PRETRAINING_VECTOR_WORDS = 60_000, 150_000
_SPLICED_NAMES, _SPLICES_KEPT = 400_000, 150_000
_WELL_KNOWN_PROMINENCE, _REHEARSALS = 3, 3
# Whether one of these is a point is a matter of opinion.
_DOUBTFUL_SIGHTS = (PlaceType.DISTRICT, PlaceType.ISLAND, PlaceType.RIVER)
_SAME_SORT_SHARE, _BORROWING_SHARE = 0.7, 0.1
_DISGUISED_NEGATIVES_PER_POSITIVE = 3


@dataclass
class ShippedData:
    folder: Path
    fixtures: Path
    removed: set[str] = field(default_factory=set)
    """The held-out names that were found in added data, and taken out."""

    def __post_init__(self) -> None:
        self._random = random.Random(0)
        self._entries = cache(lambda file: list(read_entries(self.folder / file, SourceKind.GAZETTEER)))
        self.validation = read_labels(self.folder / "landmarks/valid.tsv")
        held_out = (
            *self.validation,
            *read_labels(self.folder / "landmarks/test.tsv"),
            *read_labels(self.fixtures / "check.tsv"),
        )
        self._held_out = {closed_up(example.name) for example in held_out}
        listed = (
            example
            for file in ("known_landmarks.tsv", "look_alikes.tsv")
            for example in read_labels(self.fixtures / file)
        )
        self._sights = [row for path in sight_files() for row in read_rows(path)]
        well_known = {one.name: one for one in (*self._well_known_sights(), *listed) if self._allowed(one.name)}
        self._well_known = list(well_known.values())
        # Where the two disagree, the rule-made label is the wrong one: 歌舞伎座 is a theatre before it is a company.
        derived = read_labels(self.folder / "landmarks/train.tsv")
        self.labelled = [example for example in derived if example.name not in well_known] + self._well_known

    def for_pretraining(self, vector_words: Iterable[str]) -> list[str]:
        names = [example.name for example in self.labelled]
        names += self._sample((word for word in vector_words if len(word) > 1), _PRETRAINING_VECTOR_WORDS)
        names += self._sample((row.name for row in self._sights), len(self._sights))
        for file, _, _ in NAME_LISTS:
            names += self._sample((entry.name for entry in self._entries(file)), _PRETRAINING_NAMES_OF_A_LIST)
        return names

    def for_student(self, vector_words: Iterable[str], judge: Model, progress: Progress) -> list[Example]:
        """The labelled names with real co-words, and more names for the teachers to label."""
        cowords, nouns = self._corpus_cowords(progress)
        labelled = [example._replace(cowords=cowords.get(example.name, ())) for example in self.labelled]
        names = self._sample(nouns, _CORPUS_NOUNS) + self._sample(lexicon.nouns().split(), _DICTIONARY_NOUNS)
        names += self._sample((word for word in vector_words if len(word) > 2 and not word.isascii()), _VECTOR_WORDS)
        names += self._sample((row.name for row in self._sights), len(self._sights))
        for file, count, _ in NAME_LISTS:
            names += self._sample((entry.name for entry in self._entries(file)), count)
        # Little is learnt from a name that even a weak model is sure of.
        spliced = self._spliced()
        sureness = np.abs(judge.logits([(name, ()) for name in spliced], "Choosing names", progress))
        names += (spliced[at] for at in np.argsort(sureness, kind="stable")[:_SPLICES_KEPT])
        unlabelled = [Example(name, None, cowords.get(name, ())) for name in dict.fromkeys(names)]
        well_known = labelled[-len(self._well_known) :]
        return self._with_borrowed_cowords(labelled + well_known + unlabelled) + self._disguised(labelled)

    def to_learn_by_heart(self) -> list[Example]:
        """No rule tells that 錦市場 is a landmark, and the teachers often think not."""
        return [example._replace(category=UNTAUGHT) for example in self._well_known] * _REHEARSALS

    def with_half_the_well_known(self, half: int) -> list[Example]:
        return self.labelled[: -len(self._well_known)] + self._well_known[half::2]

    def _well_known_sights(self) -> list[Example]:
        """The prominent built-in sights whose name no other site has. The town 法隆寺 is only the temple's address."""
        prefectures = defaultdict(set)
        for row in self._sights:
            prefectures[row.name].add(row.area[:2])
        for entry in (*self._entries(_SHELTERS), *self._entries(_POSTAL)):
            prefectures[entry.name].add((entry.area or "")[:2])
        return [
            Example(row.name, True, (), row.type)
            for row in self._sights
            if float(row.prominence) >= _WELL_KNOWN_PROMINENCE and row.type not in _DOUBTFUL_SIGHTS
            if len(prefectures[row.name]) == 1
        ]

    def _allowed(self, name: str) -> bool:
        if held_out := closed_up(name) in self._held_out:
            self.removed.add(closed_up(name))
        return not held_out

    def _sample(self, names: Iterable[str], count: int) -> list[str]:
        new = sorted(set(filter(self._allowed, names)) - {example.name for example in self.labelled})
        return self._random.sample(new, min(count, len(new)))

    def _corpus_cowords(self, progress: Progress) -> tuple[dict[str, Sequence[str]], list[str]]:
        paths = [self.folder / file for file in TEXTS]
        corpora = [
            Source(path.name, str(path), SourceKind.CORPUS, "text", source_fingerprint(path, IngestOptions()), 60_000)
            for path in paths
        ]
        names = {example.name for example in self.labelled}
        with scratch_folder() as scratch:
            index = read_corpora(corpora, names, scratch, progress, min_count=2)
        common = (index.nominal & (index.counts >= 2)).nonzero()[0].tolist()
        nouns = [word for number in common if 1 < len(word := index.words[number]) < 25 and not word[0].isdigit()]
        mentions = find_mentions(index, names | set(nouns), (), progress)
        return {found.name: tuple(filter(self._allowed, found.cowords)) for found in mentions}, nouns

    def _spliced(self) -> list[str]:
        """The head of one name on the tail of another: new names, mostly of the same sort, to be taught about."""
        by_category = defaultdict(list)
        for example in self.labelled:
            if len(tokens := unidic().surfaces(example.name)) > 1:
                by_category[example.category].append(tokens)
        heads = [(tokens, alike) for alike in by_category.values() for tokens in alike]
        names, choice, cut = [], self._random.choice, self._random.randrange
        # A long name can be cut in more places.
        for head, alike in self._random.choices(
            heads, [min(len(one), 4) - 1 for one, _ in heads], k=2 * _SPLICED_NAMES
        ):
            tail = choice(alike) if self._random.random() < _SAME_SORT_SHARE else choice(heads)[0]
            names.append("".join(head[: cut(1, len(head))] + tail[cut(1, len(tail)) :]))
        return self._sample((name for name in names if len(name) < 20), _SPLICED_NAMES)

    def _with_borrowed_cowords(self, examples: Sequence[Example]) -> list[Example]:
        """Common words have co-words more often than landmarks do. Merely having some must not count against a name."""
        pool = [example.cowords for example in examples if example.cowords]
        return [
            example._replace(cowords=self._random.choice(pool))
            if not example.cowords and self._random.random() < _BORROWING_SHARE
            else example
            for example in examples
        ]

    def _disguised(self, labelled: Sequence[Example]) -> list[Example]:
        """Names clipped like nicknames, so that only their co-words, which no teacher reads, tell what they are."""
        positives, negatives = (
            [one for one in labelled if len(one.cowords) > 3 and one.label is label] for label in (True, False)
        )
        chosen = positives + self._random.sample(
            negatives, min(len(negatives), _DISGUISED_NEGATIVES_PER_POSITIVE * len(positives))
        )
        clipped = (
            one._replace(name="".join(morae(unidic().reading(one.name) or "")[:4]), category=UNTAUGHT) for one in chosen
        )
        return [example for example in clipped if len(example.name) > 2 and self._allowed(example.name)]
