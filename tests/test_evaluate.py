import re
import shutil
from pathlib import Path

import pytest
from support import FIXTURES, SAMPLES, cli, write

KEY = "name\tkind\n三茶\tplace\nハマスタ\tplace\nどこにもない\tplace\nモバブ\tother\n"


def test_a_model_beside_the_baselines(discovered):
    lists = [
        (FIXTURES / "model" / file).read_text("utf-8").splitlines()[1::6]
        for file in ("known_landmarks.tsv", "look_alikes.tsv")
    ]
    write("train.tsv", "\n".join(["name\tlabel\tcategory", *lists[0], *lists[1]]))
    test = (FIXTURES / "model" / "check.tsv").read_text("utf-8")
    discovered.ingest(
        write("log.txt", "".join(f"{line.split()[0]} 口コミ\n" for line in test.splitlines()[1:] + lists[1])),
        kind="queries",
    )
    result = discovered.evaluate.model(FIXTURES / "model" / "check.tsv", train="train.tsv", plots="plots")
    f1 = {name: quality.f1 for name, quality in result.qualities.items()}
    assert list(f1) == [
        "model, name alone",
        "model, with co-words",
        "frequency filter",
        "suffix match",
        "averaged embeddings",
    ]
    assert f1["model, name alone"] > f1["averaged embeddings"] > 0.5
    assert result.by_cowords[0] == pytest.approx(f1["model, name alone"], abs=0.02)
    assert result.errors[0].errors >= result.errors[-1].errors > 0
    assert [plot.name for plot in result.plots if "Plotly.newPlot" in plot.read_text("utf-8")] == [
        "precision_recall.html",
        "training_size.html",
        "cowords.html",
    ]


def test_hidden_stations_are_found_and_the_store_is_untouched(discovered):
    before = discovered.path.read_bytes()
    in_the_posts = {"渋谷", "新宿", "池袋", "上野", "品川", "原宿", "秋葉原", "東京"}
    assert set(discovered.evaluate.yamanote().found) == in_the_posts
    assert discovered.path.read_bytes() == before


def test_words(discovered):
    result = discovered.evaluate.words(write("key.tsv", KEY))
    assert (result.accuracy, result.quality.precision, result.quality.recall) == (0.75, 1, 0.6667)
    assert discovered.evaluate.words("key.tsv", range(11, 61)).words == 50
    sure = sum(one.sure_place for one in discovered.names() if one.name in ("三茶", "ハマスタ"))
    assert (result.sure, result.sure_right, result.joined) == (sure, sure, None)


def test_words_joined_to_their_formal_names(discovered):
    key = "name\tkind\tformal\n三茶\tplace\t三軒茶屋\nハマスタ\tplace\t浜松球場\nどこにもない\tplace\t無何有郷\n"
    joined = discovered.evaluate.words(write("key.tsv", key)).joined
    assert (joined.precision, joined.recall) == (0.5, 0.3333)


def test_the_k_sweep_and_the_capitals(project):
    posts = (SAMPLES / "invented_posts.txt").read_text("utf-8").replace("浦和", "石川").replace("難波", "神奈川")
    project.ingest(SAMPLES / "places.csv", write("posts.txt", posts))
    project.discover()
    result = project.evaluate.clusters("plots")
    assert list(result.mean_ratio_by_k) == [*range(1, 11), *range(20, 101, 10)]
    assert result.mean_ratio_by_k[10] > result.mean_ratio_by_k[1]
    assert re.search(r"神奈川|\\u795e\\u5948\\u5ddd", Path("plots/capitals.html").read_text("utf-8"))


def test_locations(discovered):
    tokyo = ["渋谷", "新宿", "池袋", "上野", "浅草", "品川", "銀座", "原宿", "下北沢", "秋葉原", "三軒茶屋"]
    discovered.ingest(
        write("walks.txt", "".join(f"{one}から{other}まで歩いた。\n" for one in tokyo for other in tokyo))
    )
    result = discovered.evaluate.locations()
    assert 0 < result.located <= result.hidden
    assert 0 < result.median_km < 500
    assert result.within_radius >= 0.9


def test_coverage_of_a_query_log(project):
    project.decide("兼六園", "landmark")
    shutil.copy(project.path, "before.db")
    project.decide("ぽこアリ", "landmark")
    result = project.evaluate.queries(
        write("log.tsv", "兼六園 料金\t1\nぽこアリ 座席\t2\n天気\t7\n"), before="before.db"
    )
    assert (result.share_before, result.share_after, result.new_matches) == (0.1, 0.3, (("ぽこアリ", "ぽこアリ 座席"),))


def test_replay(discovered):
    key = "name\tkind\tformal\n三茶\tplace\t三軒茶屋\nハマスタ\tplace\t{}\nスタバ\teither\t\n"
    right, wrong = (
        discovered.evaluate.review(write("key.tsv", key.format(one))) for one in ("横浜スタジアム", "浜松市")
    )
    assert (right.places, right.decisions, right.accepted) == (2, 2, right.mentions)
    assert wrong.keystrokes - right.keystrokes in range(3, 6)
    assert "2 decisions" in cli("evaluate", "review", "key.tsv").stdout
    assert not discovered.decisions()
