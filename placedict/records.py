"""The typed records that the API returns."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

MAX_COWORDS = 10
COLUMN_ROLES = (
    "name",
    "reading",
    "alias",
    "lat",
    "lon",
    "point",
    "area",
    "kind",
    "id",
    "label",
    "text",
    "query",
    "count",
)
REPORT_FILE = "report.txt"
LIKELY_PLACE = 0.1
"""A place score that is worth a person's look."""

StrPath = str | os.PathLike[str]
ModelInput = tuple[str, Sequence[str]]
"""A name and its co-words."""


class SourceKind(StrEnum):
    GAZETTEER = "gazetteer"
    NAMES = "names"
    LABELS = "labels"
    CORPUS = "corpus"
    QUERIES = "queries"
    VECTORS = "vectors"


class Decision(StrEnum):
    LANDMARK = "landmark"
    PLACE = "place"
    AMBIGUOUS = "ambiguous"
    REJECT = "reject"


ACCEPTING = (Decision.LANDMARK, Decision.PLACE)


class Profile(StrEnum):
    PLACES = "places"
    LANDMARKS = "landmarks"


class ExportFormat(StrEnum):
    UNIDIC = "unidic"
    IPADIC = "ipadic"
    SUDACHI = "sudachi"
    KUROMOJI = "kuromoji"
    JANOME = "janome"
    CSV = "csv"
    JSONL = "jsonl"
    GEOJSON = "geojson"
    SPACY = "spacy"


class Origin(StrEnum):
    """Why the store has a name. The strongest claim wins, in this order."""

    GAZETTEER = "gazetteer"
    NAMES = "names"
    MINED = "mined"
    DECISION = "decision"
    LABELS = "labels"
    BUILT_IN = "built_in"
    """Not in the store at all."""


class Reason(StrEnum):
    """The clause of the export rule that settled a name."""

    DECIDED = "decided"
    ANNOTATED = "annotated"
    WITHHELD = "withheld"
    GAZETTEER = "gazetteer"
    AUTO = "auto"
    WAITING = "waiting"
    LABEL_ONLY = "label_only"


class Queue(StrEnum):
    """In order of usefulness."""

    RECENT = "recent"
    NEW = "new"
    CANDIDATES = "candidates"
    KNOWN = "known"
    LANDMARKS = "landmarks"
    WITHHELD = "withheld"
    CLUSTERS = "clusters"
    DECIDED = "decided"
    ALL = "all"


class Method(StrEnum):
    DEFAULT = "default"
    NEIGHBOURS = "neighbours"
    CLUSTERS = "clusters"


class SortKey(StrEnum):
    NAME = "name"
    LANDMARK_SCORE = "landmark_score"
    PLACE_SCORE = "place_score"
    COUNT = "count"
    SITES = "sites"
    KIND = "kind"
    ORIGIN = "origin"
    DECISION = "decision"


class PlaceType(StrEnum):
    COUNTRY = "country"
    REGION = "region"
    PREFECTURE = "prefecture"
    COUNTY = "county"
    MUNICIPALITY = "municipality"
    WARD = "ward"
    FORMER_MUNICIPALITY = "former_municipality"
    TOWN = "town"
    """A part of a municipality, as in an address."""
    DISTRICT = "district"
    """A quarter, a street or a resort."""
    ONSEN = "onsen"
    MOUNTAIN = "mountain"
    LAKE = "lake"
    RIVER = "river"
    ISLAND = "island"
    NATURE = "nature"
    STATION = "station"
    AIRPORT = "airport"
    PORT = "port"
    ROUTE = "route"
    """A railway line or a road."""
    ROADSIDE = "roadside"
    TEMPLE = "temple"
    SHRINE = "shrine"
    CASTLE = "castle"
    MUSEUM = "museum"
    PARK = "park"
    MALL = "mall"
    VENUE = "venue"
    CAMPUS = "campus"
    HOTEL = "hotel"
    BUILDING = "building"
    SIGHT = "sight"
    OTHER = "other"


SITE_TYPES = frozenset(list(PlaceType)[list(PlaceType).index(PlaceType.STATION) : -1])
"""Built things, as against areas and natural features."""


class Place(NamedTuple):
    """A thing on the map, with what every source says of it merged."""

    id: str
    """The same in every store: the source's own key (jp:17201), or else the area and the name (石川県金沢市/兼六園)."""
    name: str
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    """With the ward in a designated city, and without the county."""
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the point is an estimate: the place is likely to be within this distance of it."""
    prominence: float = 0
    """From 0 to 5, which is known to everyone."""
    reading: str | None = None
    area: str | None = None
    """What it lies in: 石川県金沢市 for 兼六園, 石川県 for 金沢市, and the country for a city abroad."""
    abroad: bool = False
    names: tuple[str, ...] = ()
    """Its other names."""
    keys: tuple[str, ...] = ()
    """What the user's sources call it in their own numbering."""
    sources: tuple[str, ...] = ()


class PlaceChange(NamedTuple):
    before: Place | None
    """None if the place was added."""
    after: Place


class StatedPoint(NamedTuple):
    """Where a person put a place."""

    id: str
    lat: float
    lon: float
    type: PlaceType | None = None


class Entry(NamedTuple):
    """One source's statement about a name. Homonyms are separate entries."""

    name: str
    kind: str | None = None
    reading: str | None = None
    area: str | None = None
    lat: float | None = None
    lon: float | None = None
    alias_of: str | None = None
    label: bool | None = None
    key: str | None = None
    """The source's identifier for the place: jp:17201, geonames:1860243, wikidata:Q191130, or one of its own."""


@dataclass(frozen=True)
class IngestOptions:
    """What to say about a file when it does not speak for itself."""

    encoding: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """The heading, or column's number, for each of some COLUMN_ROLES. Several headings are joined by tabs."""
    entry_kind: str | None = None
    """The kind of every name in the file, such as "station". Names of the kind "chain" are never landmarks."""
    credit: str | None = None
    trust_pickle: bool = False
    """Load gensim's own vector files, which can run code."""


@dataclass(frozen=True)
class Source:
    name: str
    path: str
    kind: SourceKind
    format: str
    fingerprint: str
    size: int
    """Entries; or lines of a corpus or a query log; or words with vectors."""
    credit: str | None = None
    options: IngestOptions = field(default_factory=IngestOptions)
    length: int | None = None
    """Of the file, in bytes."""
    displaced: bool = False
    """An earlier period of a log, whose path a later period has taken."""


@dataclass(slots=True)
class NameRecord:
    """All that is known of one name. None means unknown, never zero or no."""

    name: str
    reading: str | None = None
    origin: Origin = Origin.DECISION
    kind: str | None = None
    area: str | None = None
    sites: int = 0
    lat: float | None = None
    lon: float | None = None
    alias_of: str | None = None
    decision: Decision | None = None
    harm: str | None = None
    """Why an entry for the name would damage ordinary text."""
    reading_is_decided: bool = False
    count: int | None = None
    landmark_score: float | None = None
    is_landmark: bool | None = None
    sure_landmark: bool | None = None
    """The score is fresh and passes the model's high-precision threshold."""
    place_score: float | None = None
    is_place: bool | None = None
    sure_place: bool | None = None
    neighbour_ratio: float | None = None
    cluster_ratio: float | None = None
    cluster: int | None = None
    alias_is_suggested: bool = False
    """`alias_of` is discovery's guess, which no source or person has confirmed."""
    radius_km: float | None = None
    """Set when `lat` and `lon` are an estimate: how far off it is likely to be."""
    in_gazetteer: bool = False
    reason: Reason = Reason.WAITING
    profiles: tuple[Profile, ...] = ()

    @property
    def formal_name(self) -> str:
        """The name itself, unless a source or a person has made it an alias."""
        return self.alias_of if self.alias_of and not self.alias_is_suggested else self.name


@dataclass(frozen=True)
class NameFilter:
    """Which names to list, and in what order. Every condition given must hold."""

    search: str | None = None
    source: str | None = None
    kind: str | None = None
    origin: Origin | None = None
    decision: Decision | None = None
    decided: bool | None = None
    is_landmark: bool | None = None
    is_place: bool | None = None
    min_score: float | None = None
    cluster: int | None = None
    reason: Reason | None = None
    profile: Profile | None = None
    sort: SortKey | None = None
    reverse: bool = False


@dataclass(frozen=True)
class DecisionRecord:
    """A name's state after one step. An undo can leave `decision` empty."""

    name: str
    decision: Decision | None
    reading: str | None = None
    alias_of: str | None = None
    """Empty when the person said that the name has no formal name."""
    audit: bool = field(default=False, compare=False)
    """The name was drawn at random from those that --auto would export."""
    made_at: str | None = field(default=None, compare=False)
    places: tuple[str, ...] | None = None
    """The ids of the places that the person said it means."""
    points: tuple[StatedPoint, ...] | None = None
    """The places of this name that the person added or moved."""


class Mentions(NamedTuple):
    """How the corpus uses a name."""

    name: str
    count: int  # type: ignore[assignment]
    cowords: Sequence[str]
    examples: Sequence[str]
    contexts: Sequence[str]
    """Text around its characters wherever they occur, even inside other words. Export tries entries on these."""


class Location(NamedTuple):
    """Where discovery puts a name."""

    lat: float
    lon: float
    radius_km: float
    area: str | None = None
    place_id: str | None = None
    """Set when it is a known place, whose formal name is `name`."""
    name: str | None = None


class Discovery(NamedTuple):
    name: str
    place_score: float
    is_place: bool
    sure_place: bool
    neighbour_ratio: float | None
    cluster_ratio: float | None
    cluster: int | None
    alias_of: str | None
    alias_choices: Sequence[str]
    location: Location | None
    priority: float
    """How soon a reviewer should see it: for a place, the uses of all its spellings."""
    neighbours: Sequence[str]
    is_known: bool = False
    """The analyser or the built-in data has it as a place."""


@dataclass(frozen=True)
class Cluster:
    number: int
    ratio: float
    size: int
    known: tuple[str, ...]
    unlisted: tuple[str, ...]


class Neighbour(NamedTuple):
    name: str
    known_place: bool
    similarity: float | None = None


@dataclass(frozen=True)
class Explanation:
    record: NameRecord
    why: str
    entries: tuple[tuple[str, Entry], ...]
    """Each entry, after the name of its source."""
    history: tuple[DecisionRecord, ...]
    tokens: tuple[str, ...]
    """How plain unidic-lite splits the name."""
    derived_reading: str | None
    """UniDic's guess, for a name whose reading no source or person gave."""
    cowords: tuple[str, ...]
    examples: tuple[str, ...]
    contexts: tuple[str, ...]
    neighbours: tuple[Neighbour, ...]
    alias_choices: tuple[str, ...]
    harms: dict[str, str]
    """By export format."""
    places: tuple[Place, ...] = ()
    """Every place that the name may mean, the most prominent first."""


@dataclass(frozen=True)
class Preview:
    """An example's tokens now, and with the name accepted."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    damage: tuple[str, ...] = ()
    needs_row: bool = True


class Conflict(NamedTuple):
    ours: DecisionRecord
    theirs: DecisionRecord


@dataclass(frozen=True)
class MergeReport:
    taken: int
    already_there: int
    conflicts: tuple[Conflict, ...]


@dataclass(frozen=True)
class DiscoverSettings:
    method: Method = Method.DEFAULT
    """`neighbours` and `clusters` are the published method's two tests, on MeCab's own tokens."""
    min_count: int | None = None
    """By default 3, or the published method's 5."""
    neighbours: int = 10
    ratio_threshold: float = 0.1
    clusters: int = 50
    seeds: Sequence[str] = ()
    """The places whose neighbourhoods are clustered. By default, the commonest known ones."""
    hidden: Sequence[str] = ()
    """Names to treat as if no gazetteer had them, in order to measure."""
    repeatable: bool = False
    """Train the vectors on one core, which makes every run give the same result."""
    region: str | None = None
    """The prefecture or municipality that the text is about. By default it is worked out from the text."""
    builtin: bool = True
    """Let the built-in places inform the scores, the formal names and the locations."""

    def __post_init__(self) -> None:
        # One name is not a list of its characters.
        for names in ("seeds", "hidden"):
            if isinstance(name := getattr(self, names), str):
                object.__setattr__(self, names, (name,))


@dataclass(frozen=True)
class DiscoverReport:
    words: int
    candidates: int
    seeds: int
    new_places: int
    top: tuple[str, ...]
    index_recall: float | None
    """Of the Annoy index against exact search, or None when no index passed the check."""
    notes: tuple[str, ...] = ()
    known_places: int = 0
    """Places that are in none of the user's lists, but that the analyser or the built-in data has."""
    region: str | None = None


class Alternative(NamedTuple):
    """Another place that a mention may mean."""

    id: str
    name: str
    prefecture: str | None
    municipality: str | None
    lat: float | None
    lon: float | None
    confidence: float


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    name: str
    """The formal name."""
    kind: str
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the coordinates are an estimate."""
    id: str | None = None
    """None when it is not known which place this is, and then `name` is as written."""
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    confidence: float | None = None
    """How likely it is that the mention is a place, and is where the span says."""
    candidates: tuple[Alternative, ...] = ()


class TaggedText(NamedTuple):
    text: str
    spans: list[Span]


class PlaceCount(NamedTuple):
    """How often a place, an area or an unlinked name is mentioned."""

    name: str
    id: str | None = None
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the point is an estimate."""
    mentions: int = 0
    texts: int = 0
    spellings: Mapping[str, int] = {}
    """The mentions of each, commonest first."""
    by_group: Mapping[str, tuple[int, int]] = {}
    """Mentions and texts."""
    candidates: tuple[str, ...] = ()
    """The ids of the places that an unlinked name may mean."""
    examples: tuple[str, ...] = ()

    @property
    def area(self) -> str:
        return (self.prefecture or "") + (self.municipality or "")


class GroupCount(NamedTuple):
    name: str
    texts: int
    texts_with_places: int
    mentions: int


class Rise(NamedTuple):
    place: PlaceCount
    texts: int
    """In the latest period."""
    share: float
    share_before: float
    is_clear: bool
    """It is too large to be chance."""


class Changes(NamedTuple):
    latest: str
    before: tuple[str, ...]
    """The periods that it is compared with."""
    rising: tuple[Rise, ...]
    new: tuple[Rise, ...]


@dataclass(frozen=True)
class Counts:
    """Each table has the most mentioned first."""

    texts: int
    texts_with_places: int
    mentions: int
    places: tuple[PlaceCount, ...]
    unlinked: tuple[PlaceCount, ...]
    municipalities: tuple[PlaceCount, ...]
    prefectures: tuple[PlaceCount, ...]
    by: str | None = None
    groups: tuple[GroupCount, ...] = ()
    periods: tuple[str, ...] = ()
    """The names of the first groups, if they are spans of time."""
    changes: Changes | None = None
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class IngestReport:
    source: Source
    unchanged: bool = False
    replaced: tuple[str, ...] = ()
    """The sources that this one took the place of."""
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """Names that came and went, when an earlier edition was replaced."""
    notes: tuple[str, ...] = ()
    """What each column was taken to be, and what was skipped and why."""
    some_names: tuple[str, ...] = ()
    """A few of the names or query terms, so that a misreading shows."""


@dataclass(frozen=True)
class Download:
    """An official file that `get` can fetch."""

    name: str
    about: str
    terms: str
    url: str
    page: str
    """Where to download it by hand."""
    format: str


@dataclass(frozen=True)
class ModelInfo:
    name: str
    fingerprint: str
    threshold: float
    sure_threshold: float
    takes_cowords: bool
    shipped: bool = False


@dataclass(frozen=True)
class ScoreReport:
    model: ModelInfo
    scored: int
    already_fresh: int
    landmarks: int


@dataclass(frozen=True)
class Quality:
    precision: float
    recall: float
    f1: float


class Example(NamedTuple):
    """A name to learn from or to test on. With no label, a teacher model supplies one."""

    name: str
    label: bool | None
    cowords: Sequence[str] = ()
    category: str | None = None


@dataclass(frozen=True)
class TrainSettings:
    base: str = "tohoku-nlp/bert-base-japanese-v2"
    """A hub name, a folder, a placedict .onnx file to continue from, or "small" for a new character BERT."""
    epochs: int = 10
    """At most; training stops once validation F1 has not risen for `patience` epochs."""
    patience: int = 2
    learning_rate: float | None = None
    """By default the published 2e-5 for a pretrained base, 1e-3 for a new one, and 1e-4 when continuing."""
    batch_size: int = 64
    seed: int = 0
    unidic_features: bool | None = None
    """Show the model each word's UniDic class. By default only a new small model is shown them."""
    freeze_embeddings: bool = False
    pretrain_epochs: int = 0
    """Epochs of masked-language-model training on the queries, before the labels."""
    cowords: bool = True
    """Feed the model the co-words that the store has."""
    query_negatives: int | None = None
    """Take unlisted query words with at least this many uses as negatives."""
    teachers: tuple[Path, ...] = ()
    """Models whose scores are learnt as well as the labels."""


@dataclass(frozen=True)
class TrainReport:
    path: Path
    examples: int
    epochs: int
    validation: Quality
    threshold: float
    sure_threshold: float | None
    sure_recall: float


@dataclass(frozen=True)
class ExportOptions:
    format: ExportFormat = ExportFormat.UNIDIC
    profile: Profile = Profile.PLACES
    auto: bool = False
    dicdir: Path | None = None
    national: bool = False
    """With the built-in places too."""


@dataclass(frozen=True)
class ExportReport:
    folder: Path
    files: tuple[str, ...]
    names: int
    rows: int
    already_known: int
    withheld: int
    waiting: int
    usage: str
    """The line that loads the dictionary."""
    unchanged: bool = False
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class BuildReport:
    ingested: tuple[IngestReport, ...]
    discovered: DiscoverReport | None
    discovery_note: str | None
    scored: ScoreReport
    exported: ExportReport


@dataclass(frozen=True)
class Audit:
    """The precision of --auto, from the random names that review mixed in, with its 95% interval."""

    names: int
    precision: float
    low: float
    high: float


@dataclass(frozen=True)
class Status:
    sources: tuple[Source, ...]
    names: dict[Origin, int]
    decisions: dict[Decision, int]
    scored: int
    to_review: dict[Queue, int]
    stale: dict[str, str]
    """Why each out-of-date stage is out of date."""
    next_command: str | None
    audit: Audit | None
    to_pin: tuple[str, ...] = ()
    """Decided aliases whose formal name is that of several places."""


@dataclass(frozen=True)
class Fault:
    line: int
    surface: str
    problem: str
    remedy: str


@dataclass(frozen=True)
class Change:
    line: int
    entry: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    damage: str | None
    """Set when the entry cut a word, or made a place of an ordinary one."""
