import gzip
import json
import shutil
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from support import SAMPLES, by_name, cli, require, write

from placedict import InputError, NameFilter, PlacedictError, Project
from placedict.corpus.clean import clean
from placedict.discover.formal import Pair, Pairs
from placedict.discover.groups import suggestions
from placedict.discover.spellings import Spelling
from placedict.discover.vectors import search
from placedict.errors import TooLittleTextError
from placedict.numeric.geo import distance_km
from placedict.records import DiscoverSettings, IngestOptions, Method
from placedict.store import blobs, open_store
from placedict.store.vectors import Vectors

POSTS = (SAMPLES / "invented_posts.txt").read_text(encoding="utf-8").splitlines()
NICKNAMES = {"三茶", "さいアリ", "ららぽ", "ハマスタ", "ニコタマ", "ムサコ", "ひらパー", "USJ", "シモキタ"}


def places(project):
    return {record.name for record in project.names(NameFilter(is_place=True))}


def test_nicknames_are_found_whole_and_other_new_words_are_not(discovered):
    assert NICKNAMES | {"ひがし茶屋街"} <= places(discovered)
    assert not places(discovered) & {"モバブ", "ソシャゲ", "マリトッツォ", "電車", "週末", "ららぽで"}


def test_a_place_that_occurs_only_inside_longer_names(project):
    project.ingest(write("posts.txt", "\n".join([*POSTS, "盛岡駅に着いた。", "盛岡市に住む。", "盛岡城を見た。"])))
    project.discover()
    assert "盛岡" in places(project)


def test_with_no_gazetteer_unidic_gives_the_seeds(project):
    project.ingest(SAMPLES / "invented_posts.txt")
    project.discover()
    assert len(NICKNAMES & places(project)) >= 7


@pytest.mark.parametrize(
    ("nickname", "formal"),
    [
        ("ららぽ", "ららぽーと"),
        ("三茶", "三軒茶屋"),
        ("さいアリ", "さいたまスーパーアリーナ"),
        ("ひらパー", "ひらかたパーク"),
        ("USJ", "ユニバーサル・スタジオ・ジャパン"),
    ],
)
def test_formal_names_are_suggested(discovered, nickname, formal):
    record = discovered.explain(nickname).record
    assert (record.alias_of, record.alias_is_suggested, record.formal_name) == (formal, True, nickname)


def test_long_vowels_are_folded(project):
    project.ingest(write("posts.txt", "\n".join(POSTS).replace("ニコタマ", "とおきょ").replace("品川", "東京")))
    project.discover()
    assert project.explain("とおきょ").record.alias_of == "東京"


def test_the_spellings_of_a_place_meet_at_its_fullest_name(project):
    spellings = {"越前松島水族館": 9, "松島水族館": 9, "越前松嶋水族館": 3, "恐竜博物館": 9}
    frames = ["{}に行きました。", "{}を見学した。", "昨日は{}で遊んだ。", "{}へ向かう。", "家族と{}に寄った。"]
    uses = [
        start + frame.format(name)
        for name, count in spellings.items()
        for start, frame in list(product(("", "夏休みに、"), frames))[:count]
    ]
    project.ingest(write("posts.txt", "\n".join([*POSTS, *uses, "福井県立恐竜博物館は広かった。"])))
    project.discover(DiscoverSettings(builtin=False, region="福井県"))
    assert {name: project.explain(name).record.alias_of for name in spellings} == {
        "越前松島水族館": None,
        "松島水族館": "越前松島水族館",
        "越前松嶋水族館": "越前松島水族館",
        "恐竜博物館": "福井県立恐竜博物館",
    }


def test_one_likely_pair_does_not_chain_two_places():
    uses = {"西山公園": 90, "山頂公園": 40, "山上公園": 3}
    chances = {Pair("山上公園", "山頂公園"): 0.9, Pair("山上公園", "西山公園"): 0.6, Pair("山頂公園", "西山公園"): 0.02}
    pairs = Pairs(list(chances), {}, {}, [0] * 3, set(), uses)
    found = suggestions(pairs, np.array(list(chances.values())), np.zeros(3))
    assert (found["山上公園"].formal, found["山頂公園"].formal) == ("山頂公園", None)


@pytest.mark.parametrize(
    ("one", "other"), [("ESHIKOTO", "えしこと"), ("さかなまち", "SAKANAMACHI"), ("東京", "とおきょ")]
)
def test_scripts_meet_in_sound(one, other):
    assert Spelling.of(one).sound == Spelling.of(other).sound


def test_locations_are_estimated_and_marked(project):
    text = "\n".join(POSTS).replace("近江町市場", "東尋坊月見亭").replace("ニコタマ", "明通寺")
    project.ingest(SAMPLES / "places.csv", write("posts.txt", text))
    assert project.discover(DiscoverSettings(region="福井県")).region == "福井県"
    names = by_name(project)
    inn, temple = names["東尋坊月見亭"], names["明通寺"]
    assert distance_km((inn.lat, inn.lon), (36.238, 136.125)) < inn.radius_km <= 6
    assert (inn.area, temple.area) == ("福井県坂井市", "福井県小浜市")
    assert names["兼六園"].radius_km is None
    assert (names["電車"].lat, names["電車"].alias_of) == (None, None)


def test_each_candidate_keeps_varied_examples(discovered):
    examples = discovered.explain("三茶").examples
    assert len({example.partition("三茶")[2][:1] for example in examples}) == len(examples) == 4


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("三茶なう https://t.co/abc @friend", "三茶なう"),
        ("RT @news: 三茶で火事", ""),
        ("行きたい RT @a: 三茶", "行きたい"),
        ("@三茶 &amp; ＵＳＪ", "@三茶 & USJ"),
    ],
)
def test_what_is_not_evidence(text, evidence):
    assert clean(text) == evidence


def _as_tweets():
    tweets = [{"text": post[:5], "extended_tweet": {"full_text": post}} for post in POSTS]
    noise = [{"text": "三茶三茶", "retweeted_status": {"id": 1}}, {"delete": {}}]
    return write("tweets.jsonl.gz", gzip.compress("\n".join(map(json.dumps, tweets + noise)).encode()))


def _as_archive():
    with zipfile.ZipFile("posts.zip", "w") as archive:
        archive.writestr("a.txt", "\n".join(POSTS[:500]))
        archive.writestr("b.txt", "\n".join(POSTS[500:]).encode("cp932"))
    return "posts.zip"


def _as_folder():
    for number in range(5):
        write(f"posts/{number}/a.txt", "\n".join(POSTS[number::5]))
    return "posts"


@pytest.mark.parametrize(
    "make",
    [
        _as_tweets,
        _as_archive,
        _as_folder,
        lambda: write("posts.csv", "id,本文\n" + "".join(f'{n},"{post}"\n' for n, post in enumerate(POSTS))),
        lambda: write(
            "copies.txt", "".join(f"{post}\n{post}!! {n} https://t.co/{n}\n" for n, post in enumerate(POSTS))
        ),
    ],
)
def test_forms_of_corpus(project, make):
    project.decide("三茶", "place")
    project.ingest(make(), kind="corpus")
    project.score()
    assert by_name(project)["三茶"].count == sum("三茶" in post for post in POSTS)


def test_a_corpus_is_not_copied_into_the_store(project):
    project.ingest(SAMPLES / "invented_posts.txt")
    assert "待ち合わせ".encode() not in project.path.read_bytes()


def test_repeatable(discovered):
    before = list(discovered.names())
    cli("discover", "--no-builtin")
    assert list(discovered.names()) == before


def test_decisions_are_kept_and_learnt_from(discovered):
    before = by_name(discovered)["シモキタ"].place_score
    for name in ("ニコタマ", "ムサコ", "ハマスタ"):
        discovered.decide(name, "reject")
    discovered.discover(DiscoverSettings(repeatable=True, builtin=False))
    assert by_name(discovered)["ムサコ"].decision == "reject"
    assert by_name(discovered)["シモキタ"].place_score < before


def test_an_interrupted_run_leaves_the_earlier_results(discovered):
    def interrupt(task, done, total):
        if task == "Saving":
            raise KeyboardInterrupt

    before = discovered.path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        Project(progress=interrupt).discover()
    assert discovered.path.read_bytes() == before


@pytest.mark.parametrize("content", ["三茶に行った。\n", "https://example.com/\n"])
@pytest.mark.parametrize("method", Method)
def test_too_small_a_corpus(postal, content, method):
    postal.ingest(write("posts.txt", content), kind="corpus")
    with pytest.raises(TooLittleTextError, match="too small"):
        postal.discover(DiscoverSettings(method))
    assert "skipped" in postal.build(out="out").discovery_note


def test_a_moved_corpus(project, tmp_path_factory):
    project.ingest(SAMPLES / "places.csv", shutil.copy(SAMPLES / "invented_posts.txt", "posts.txt"))
    project.discover()
    Path("posts.txt").rename(elsewhere := tmp_path_factory.mktemp("elsewhere") / "moved.txt")
    with pytest.raises(InputError, match="Ingest it from its new place"):
        project.discover()
    project.decide("三茶", "place")
    assert project.score().scored and project.export("out").rows and project.explain("三茶").examples
    assert project.ingest(elsewhere)[0].unchanged
    assert project.discover().new_places


def test_the_published_ratios_are_what_they_say(discovered):
    discovered.discover(DiscoverSettings(Method.NEIGHBOURS, neighbours=5, ratio_threshold=0.4, clusters=4))
    names = by_name(discovered)
    assert "さいアリ" not in names
    for name in ("渋谷", "ラーメン"):
        share = np.mean([word.known_place for word in discovered.similar(name, 5)])
        assert (names[name].neighbour_ratio, names[name].is_place) == (pytest.approx(share), share >= 0.4)
    for cluster in discovered.clusters(shown=999):
        assert cluster.ratio == pytest.approx(len(cluster.known) / cluster.size, abs=0.1)


@pytest.fixture
def keyed():
    chance, words = np.random.default_rng(0), ["金沢市", "香林坊", "三小牛町", "ＵＳＪ", "寿司", "餃子", "うどん"]
    vectors = KeyedVectors(8)
    vectors.add_vectors(words, np.repeat(np.eye(8)[:2], [4, 3], axis=0) + chance.normal(0, 0.05, (7, 8)))
    return vectors


@pytest.mark.parametrize("binary", [False, True])
def test_vectors_trained_elsewhere(postal, keyed, binary):
    keyed.save_word2vec_format("words.gz", binary=binary)
    assert postal.ingest("words.gz")[0].source.kind == "vectors"
    assert {word.name for word in postal.similar("USJ", 3)} == {"金沢市", "香林坊", "三小牛町"}
    postal.discover(DiscoverSettings(neighbours=2))
    assert places(postal) == {"金沢市", "香林坊", "三小牛町", "USJ"}


def test_a_pickle_needs_trust(project, keyed):
    write("evil.kv", b"\x80\x02cpathlib\nPath\nX\x03\x00\x00\x00ran\x85R.")
    keyed.save("words.kv")
    for file in ("evil.kv", "words.kv"):
        with pytest.raises(InputError, match="--trust-pickle"):
            project.ingest(file)
    assert project.ingest("words.kv", options=IngestOptions(trust_pickle=True))[0].source.size == 7


@pytest.fixture(scope="module")
def matrix():
    return Vectors.of([], np.random.default_rng(0).normal(size=(1_500, 16)).astype(np.float32)).matrix


@pytest.mark.parametrize(("size", "count"), [(1_500, 10), (1_500, 100), (70, 10), (3, 10)])
def test_exact_search_is_exact(matrix, size, count):
    scores = matrix[:size] @ matrix[:size].T - 9 * np.eye(size)
    expected = np.argsort(-scores, axis=1)[:, : min(count, size - 1)]
    found = search.exact_nearest(matrix[:size], np.arange(size), count)
    assert np.take_along_axis(scores, found, 1) == pytest.approx(np.take_along_axis(scores, expected, 1), abs=1e-6)


def test_the_index_is_checked_and_survives_the_store(matrix, project, tmp_path, monkeypatch):
    require(search.has_annoy(), "Annoy")
    index = search.Index.build(matrix)
    assert index.recall >= 0.95
    monkeypatch.setattr(blobs, "CHUNK_BYTES", 10_000)
    with open_store(project.path, create=True) as db:
        blobs.write(db, 0, "index", index.to_bytes(tmp_path))
        loaded = search.Index.load(blobs.chunks(db, 0, "index"), 16, index.search_k, index.recall)
    monkeypatch.setattr(search, "_WORDS_PER_NODE", 0)
    assert search.nearest(matrix, loaded, np.array([7]), 10).tolist() == [index.nearest(7, 10)]


def test_a_broken_annoy_is_noticed(discovered, monkeypatch):
    require(search.has_annoy(), "Annoy")
    monkeypatch.setattr(search.Index, "nearest", lambda self, row, count: [])
    report = discovered.discover()
    assert report.index_recall is None
    assert "exact search is used" in report.notes[-1]
    assert len(discovered.similar("三茶")) == 10


def test_a_published_method_keeps_the_evidence_for_longer_names(discovered):
    before = discovered.explain("三軒茶屋").record.count
    discovered.discover(DiscoverSettings(method="neighbours"))
    assert discovered.explain("三軒茶屋").record.count == before > 0


def test_a_seed_that_the_text_lacks_changes_nothing(discovered):
    before = list(discovered.names())
    with pytest.raises(PlacedictError, match="No seed has a vector"):
        discovered.discover(DiscoverSettings(method="clusters", seeds=("しぶや",)))
    assert list(discovered.names()) == before


def test_a_rejected_name_is_nobodys_formal_name(project):
    posts = (SAMPLES / "invented_posts.txt").read_text(encoding="utf-8")
    posts = posts.replace("ムサコ", "星浜わんぱく水族館").replace("ニコタマ", "わんぱく水族館")
    project.ingest(write("posts.txt", posts), kind="corpus")
    project.decide("星浜わんぱく水族館", "reject")
    project.discover()
    assert project.explain("わんぱく水族館").record.alias_of != "星浜わんぱく水族館"
