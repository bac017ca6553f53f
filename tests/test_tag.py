import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import POSTAL, cli, write

from placedict import Project
from placedict.records import Span


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tag")
    project = Project(folder / "placedict.db")
    places = (
        "name,lat,lon\n三軒茶屋,35.643,139.671\n大塚,35.731,139.728\n金沢市,36.561,136.656\n大阪駅,34.702,135.495\n"
    )
    project.ingest(POSTAL / "ken_all.csv", write(folder / "places.csv", places))
    project.ingest(write(folder / "names.txt", "紀尾井タワー\n"), kind="names")
    project.score()
    project.decide("三茶", "place", alias_of="三軒茶屋")
    for name, decision in [
        ("ららぽ", "place"),
        ("ユニバ", "place"),
        ("アキバ", "place"),
        ("USJ", "landmark"),
        ("大阪駅", "landmark"),
        ("甲子園", "ambiguous"),
        ("福島", "reject"),
    ]:
        project.decide(name, decision)
    return project


@pytest.fixture(scope="module")
def tagger(store):
    return store.tagger()


def found(tagger, text):
    return [text[span.start : span.end] for span in tagger(text).spans]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("東京から三小牛町へ", ["東京", "三小牛町"]),
        ("東京電力の株を買った", []),
        ("東京タワーに登る", ["東京タワー"]),
        ("石川県金沢市に住む", ["石川県金沢市"]),
        ("金沢市内のホテル", ["金沢市"]),
        ("大塚さんに会った", []),
        ("年に4回金沢市に行く", ["金沢市"]),
        ("今日はかつやま公園へ", []),
        ("大塚で降りた", ["大塚"]),
        ("本の中の番組は一円", []),
        ("ららぽ行こ", ["ららぽ"]),
        ("今日はららぽで三茶ランチの話", ["ららぽ", "三茶"]),
        ("ららぽーとに行く", []),
        ("ユニバーサルデザイン", []),
        ("㈱ｶﾞｽとｱｷﾊﾞとｕｓｊに行く", ["ｱｷﾊﾞ", "ｕｓｊ"]),
        ("松ヶ崎杉ヶ海道町に住む", ["松ヶ崎杉ヶ海道町"]),
        ("甲子園で優勝した", []),
        ("甲子園に行く", ["甲子園"]),
        ("福島に行く", []),
        ("紀尾井タワーに行く", []),
    ],
)
def test_places(tagger, text, places):
    assert found(tagger, text) == places


def test_an_alias_has_its_formal_name_and_coordinates(tagger):
    assert tagger(" 三茶で飲む").spans == [Span(1, 3, "三軒茶屋", "place", 35.643, 139.671)]


def test_landmarks_need_no_context(store):
    text = "USJさんと金沢市から新大阪駅、大阪駅前、紀尾井タワーへ"
    assert found(store.tagger(profile="landmarks"), text) == ["USJ", "大阪駅"]
    assert found(store.tagger(profile="landmarks", auto=True), text) == ["USJ", "大阪駅", "紀尾井タワー"]


@given(
    st.lists(
        st.sampled_from(
            [
                "三茶",
                "ららぽ",
                "金沢",
                "市",
                "内",
                "駅",
                "の",
                "・",
                "ｱｷﾊﾞ",
                "ﾞ",
                "㍿",
                "US",
                "J",
                " ",
                "\0",
                "\n",
                "\ud800",
                "😀",
                "さん",
            ]
        ),
        max_size=12,
    )
)
def test_spans_are_in_order_and_inside_the_text(tagger, pieces):
    text = "".join(pieces)
    edges = [edge for span in tagger(text).spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_one_line_out_for_each_line_in(store):
    lines = ["三茶で飲む", "", "\x1b[31m\u2028金沢市"]
    printed = cli("tag", "--json", "--db", store.path, input="\r\n".join(lines)).stdout.splitlines()
    assert [json.loads(line)["text"] for line in printed] == lines
    assert json.loads(printed[0])["spans"][0].keys() >= {"start", "end", "name", "kind", "lat", "lon"}
    assert (
        cli("tag", write("text.txt", "三茶で飲む\n", "cp932"), "--db", store.path).stdout == "[三茶=三軒茶屋]で飲む\n"
    )


def test_an_attached_hospital_is_not_its_university(project):
    project.decide("金沢大学", "landmark")
    tagged = project.tag(["金沢大学で学ぶ", "金沢大学附属病院に通う"], profile="landmarks")
    assert [[span.name for span in one.spans] for one in tagged] == [["金沢大学"], []]
