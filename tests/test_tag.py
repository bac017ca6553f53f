import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, POSTAL, cli, write

import placedict
from placedict import InputError, NotFoundError, Project
from placedict.numeric.geo import distance_km


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tag")
    project = Project(folder / "placedict.db")
    places = (
        "name,lat,lon\n三軒茶屋,35.643,139.671\n大塚,35.731,139.728\n金沢市,36.561,136.656\n大阪駅,34.702,135.495\n"
    )
    places += "こもれびの郷,36.401,136.452\nまほろばテラス,36.512,136.603\n"
    project.ingest(POSTAL / "ken_all.csv", write(folder / "places.csv", places))
    project.ingest(write(folder / "names.txt", "紀尾井タワー\n"), kind="names")
    project.score()
    project.decide("三茶", "place", alias_of="三軒茶屋")
    for name, decision in [
        ("ららぽ", "place"),
        ("ユニバ", "place"),
        ("アキバ", "place"),
        ("ぽんでら", "place"),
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


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("none") / "placedict.db").tagger()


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
        ("今日はかつやま公園へ", ["かつやま公園"]),
        ("大塚で降りた", ["大塚"]),
        ("本の中の番組は一円", []),
        ("ららぽ行こ", ["ららぽ"]),
        ("今日はららぽで三茶ランチの話", ["ららぽ", "三茶"]),
        ("ららぽーとに行く", ["ららぽーと"]),
        ("ユニバーサルデザイン", []),
        ("㈱ｶﾞｽとｱｷﾊﾞとｕｓｊに行く", ["ｱｷﾊﾞ", "ｕｓｊ"]),
        ("松ヶ崎杉ヶ海道町に住む", ["松ヶ崎杉ヶ海道町"]),
        ("甲子園で優勝した", []),
        ("甲子園に行く", ["甲子園"]),
        ("福島に行く", []),
        ("こもれびの郷が好き", ["こもれびの郷"]),
        ("まほろばテラス、よかった", ["まほろばテラス"]),
        ("今日はぽんでらで飲む", ["ぽんでら"]),
    ],
)
def test_places_with_a_store(tagger, text, places):
    assert found(tagger, text) == places


def test_an_ambiguous_name_needs_a_telling_context(project):
    rests = "に住んでいます は強い の話 いいね が近い だよ かな を出た も好き と戦う は遠い で勝った の人".split()
    before = {one.text for one in project.tag([f"川崎{rest}" for rest in rests]) if one.spans}
    project.decide("川崎", "ambiguous")
    after = {one.text for one in project.tag(sorted(before)) if one.spans}
    assert {"川崎に住んでいます"} <= after < before


def test_an_alias_has_its_formal_name_and_the_users_point(tagger):
    (span,) = tagger(" 三茶で飲む").spans
    assert (span.start, span.end, span.name, span.kind, span.lat, span.lon) == (
        1,
        3,
        "三軒茶屋",
        "place",
        35.643,
        139.671,
    )
    assert (span.id, span.prefecture, span.municipality) == ("東京都世田谷区/三軒茶屋", "東京都", "世田谷区")


def test_a_name_that_was_just_ingested_is_linked(tagger):
    (span,) = tagger("まほろばテラスに行った").spans
    assert (span.lat, span.lon, span.prefecture) == (36.512, 136.603, "石川県")


@pytest.mark.parametrize(
    ("address", "town", "area"),
    [
        ("日の出町大字平井", "平井", "東京都日の出町"),
        ("舞鶴市字大丹生", "大丹生", "京都府舞鶴市"),
        ("花巻市東十二丁目", "東十二丁目", "岩手県花巻市"),
        ("札幌市中央区北1条西2丁目", "北一条西", "北海道札幌市中央区"),
        ("加賀市山中温泉枯渕町", "山中温泉枯淵町", "石川県加賀市"),
        ("南区八条寺ノ内町", "八条寺内町", "京都府京都市南区"),
        ("愛媛\U000e0103県松山市", "松山市", "愛媛県松山市"),
    ],
)
@pytest.mark.parametrize("frame", ["{}", "住所は{}です"])
def test_an_address_is_one_span_down_to_its_town(plain, address, town, area, frame):
    assert found(plain, frame.format(address)) == [address]
    (span,) = plain(frame.format(address)).spans
    assert (span.name, span.prefecture + span.municipality) == (town, area)
    assert span.lat is not None


def test_a_line_and_its_station(plain):
    assert [(span.name, span.type) for span in plain("高崎線上尾駅で降りた").spans] == [
        ("高崎線", "route"),
        ("上尾駅", "station"),
    ]


@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("群馬の草津", "群馬県草津町"),
        ("滋賀の草津", "滋賀県草津市"),
        ("大阪の日本橋", "大阪府大阪市"),
        ("東京の日本橋", "東京都中央区"),
        ("広島県府中市", "広島県府中市"),
        ("恐竜博物館に行った", "福井県勝山市"),
        ("氣比神宮にお参りした", "福井県敦賀市"),
        ("昔は浦和市に住んでいた", "埼玉県さいたま市"),
        ("JR金沢駅に着いた", "石川県金沢市"),
        ("渋谷", "東京都渋谷区"),
        ("梅田", "大阪府大阪市北区"),
        ("名古屋", "愛知県名古屋市"),
        ("北海道", "北海道"),
    ],
)
def test_which_place_it_is(plain, text, area):
    span = plain(text).spans[-1]
    assert f"{span.prefecture}{span.municipality or ''}".startswith(area)
    assert span.lat is not None and 0.5 < span.confidence <= 1


def test_when_unsure_there_is_no_point_and_the_candidates_are_listed(plain):
    (span,) = plain("緑町に住んでいます").spans
    assert (span.name, span.id, span.lat) == ("緑町", None, None)
    assert len({one.id for one in span.candidates}) == 5


@pytest.mark.parametrize("text", ["宮崎のホームラン", "宮崎さん", "", None, float("nan")])
def test_no_place(plain, text):
    assert [len(one.spans) for one in plain.tag_all(["東京に行く", text, "大阪に行く"])] == [1, 0, 1]


@pytest.mark.parametrize("text", ["パリに行く", "韓国の大田に行った", "台湾の高雄で泊まった"])
def test_a_place_abroad_is_not_put_in_japan(plain, text):
    assert {span.prefecture for span in plain(text).spans} == {None}


@pytest.mark.parametrize("name", ["大野城", "青葉山"])
def test_the_region_chooses_among_namesakes(project, name):
    (span,) = project.tagger(region="福井県")(f"{name}に登った").spans
    assert span.lat is None or distance_km((span.lat, span.lon), (35.85, 136.1)) < 80


def test_the_corpus_gives_the_region(project):
    sights = ["宮島", "原爆ドーム", "厳島神社", "尾道市", "福山市", "呉市", "広島城", "鞆の浦"]
    project.ingest(write("posts.txt", "".join(f"週末は{name}に行った。\n" for name in sights)), kind="corpus")
    tagger = project.tagger()
    assert (str(tagger.region), tagger("府中市に住む").spans[0].id) == ("広島県", "jp:34208")
    assert project.tagger(region="東京都")("府中市に住む").spans[0].id == "jp:13206"
    with pytest.raises(NotFoundError, match="東京都府中市 or 広島県府中市"):
        project.tagger(region="府中市")


def test_a_pin_outranks_the_linker(project):
    project.decide("草津", "place", places="jp:25206")
    assert project.tagger()("群馬の草津").spans[-1].id == "jp:25206"


def test_without_the_built_in_places_it_still_finds_names(project):
    assert [(span.name, span.lat) for span in project.tagger(builtin=False)("金沢駅に着いた").spans] == [
        ("金沢駅", None)
    ]


def test_an_export_changes_no_tag(postal):
    texts = ["多賀町一円に住む", "一円に行く", "三小牛町と本町"]
    before = list(postal.tag(texts))
    postal.export("out")
    assert list(postal.tag(texts)) == before


def test_landmarks_need_no_context(store):
    text = "USJさんと金沢市から新大阪駅、大阪駅、紀尾井タワーへ"
    assert found(store.tagger(profile="landmarks"), text) == ["USJ", "新大阪駅", "大阪駅"]
    assert found(store.tagger(profile="landmarks", auto=True), text) == ["USJ", "新大阪駅", "大阪駅", "紀尾井タワー"]


def test_a_station_front_is_no_address_in_the_prefecture():
    (span,) = placedict.tag("新大阪駅、大阪駅前、紀尾井タワーへ").spans[1:2]
    assert span.municipality == "大阪市北区"


def test_a_digit_of_another_script_does_not_stop_tagging():
    assert placedict.tag("札幌市中央区北٣条西2丁目に行く").spans[0].prefecture == "北海道"


def test_an_attached_hospital_is_not_its_university(project):
    project.decide("金沢大学", "landmark")
    tagged = project.tag(["金沢大学で学ぶ", "金沢大学附属病院に通う"], profile="landmarks")
    assert [[span.name for span in one.spans] for one in tagged] == [["金沢大学"], []]


PIECES = [*"三茶 ららぽ 金沢 市 内 駅 の ・ ｱｷﾊﾞ ﾞ ㍿ US J \0 \ud800 😀 さん Ð \U000e0100 \u200b".split(), " ", "\n"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4))
def test_spans_are_in_order_inside_the_text_and_the_same_in_any_batch(tagger, texts):
    tagged = tagger.tag_all(texts)
    assert tagged == list(map(tagger, texts))
    for text, spans in tagged:
        edges = [edge for span in spans for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert all(0 <= span.start < span.end <= len(text) for span in spans)


def test_a_long_line(plain):
    assert found(plain, "今日は金沢駅で降りた。" * 4_000) == ["金沢駅"] * 4_000


def test_one_line_out_for_each_line_in(store):
    lines = ["三茶で飲む", "", "\x1b[31m\u2028金沢市"]
    # On Windows, the pipe itself adds the carriage returns.
    crlf = "\n" if sys.platform == "win32" else "\r\n"
    printed = cli("tag", "--json", "--db", store.path, input=crlf.join(lines)).stdout.splitlines()
    assert [json.loads(line)["text"] for line in printed] == lines
    keys = "start end name kind lat lon radius_km id type prefecture municipality confidence candidates"
    assert list(json.loads(printed[0])["spans"][0]) == keys.split()


def test_it_needs_no_store_and_makes_none():
    assert cli("tag", write("text.txt", "三茶で飲む\n", "cp932")).stdout == "[三茶=三軒茶屋]で飲む\n"
    assert "no store at typo.db" in cli("tag", "text.txt", "--db", "typo.db").stderr
    assert [file.name for file in Path().iterdir()] == ["text.txt"]


def test_texts_can_be_given_on_the_command_line():
    assert cli("tag", "--text", "三茶で飲む", "--text", "雨 です").stdout == "[三茶=三軒茶屋]で飲む\n雨 です\n"
    assert "use --text" in cli("tag", "三茶で飲む" * 30, status=1).stderr
    assert "in quotes" in cli("tag", "--text", "三茶で", "飲む", status=2).stderr


def test_the_accuracy_floor(project):
    result = project.evaluate.tagging(FIXTURES / "tagging" / "floor.jsonl")
    assert result.spans.f1 >= 0.85
    assert result.links.f1 >= 0.85


def test_evaluation_names_each_kind_of_error(project):
    def line(text, *spans):
        keys = ("start", "end", "type", "lat", "lon")
        return json.dumps({"text": text, "spans": [dict(zip(keys, span, strict=False)) for span in spans]}) + "\n"

    gold = line("金沢駅に着いた", (0, 3, "FAC", 36.578, 136.648)) + line("金沢駅に着いた", (0, 2, "LOC", 35, 135))
    gold += line("金沢駅に着いた") + line("金沢駅に着いた", (0, 3, "EITHER")) + line("猫が好き", (0, 1, "LOC"))
    result = project.evaluate.tagging(write("gold.jsonl", gold))
    assert (result.spans.f1, result.links.precision, result.links.recall) == (0.3333, 0.3333, 0.5)
    assert {one.kind for one in result.errors} == {"missed", "wrong boundaries", "wrong point", "not a name"}
    assert "wrong point" in cli("evaluate", "tagging", "gold.jsonl").stdout
    with pytest.raises(InputError, match="line 2"):
        project.evaluate.tagging(write("bad.jsonl", line("駅") + line("駅", (0, 5, "LOC"))))


def linked(project, text):
    return [span.id for span in project.tagger()(text).spans]


def test_a_persons_word_outranks_a_list_with_another_spelling(project):
    project.decide("霞ヶ関", "place", places="埼玉県川越市/霞ヶ関駅")
    project.ingest(write("list.csv", "name,lat,lon\n霞ケ関,35.673,139.751\n市ケ谷駅,35.691,139.735\n"))
    project.place("市ヶ谷駅", 35.7, 139.74)
    assert linked(project, "霞ヶ関で飲んだ") == ["埼玉県川越市/霞ヶ関駅"]
    assert project.tagger()("市ヶ谷駅に着いた").spans[0].lat == 35.7


def test_a_pin_is_for_the_name_by_itself(project):
    texts = ["あおぞら中央公園で遊んだ", "府中ハイツに住む", "金沢市本町に住む", "東京都府中に住む"]
    before = [linked(project, text) for text in texts]
    assert before[2:] == [["石川県金沢市/本町"], ["jp:13206"]]
    for name, place in [
        ("中央公園", "新潟県長岡市/中央公園"),
        ("府中", "jp:34208"),
        ("本町", "大阪府大阪市中央区/本町"),
    ]:
        project.decide(name, "place", places=place)
    assert [linked(project, text) for text in texts] == before
    assert linked(project, "府中に住む") == ["jp:34208"]


@pytest.mark.parametrize(("accepted", "rejected"), [("竜ヶ崎", "竜ケ崎"), ("竜ケ崎", "竜ヶ崎")])
def test_each_spelling_keeps_its_own_decision(project, accepted, rejected):
    project.decide(accepted, "place")
    project.decide(rejected, "reject")
    assert [len(linked(project, f"{name}に行った")) for name in (accepted, rejected)] == [1, 0]


def test_a_place_that_a_person_added_is_linked(project):
    added = project.place("ほたる", 36.2, 136.2).after
    assert linked(project, "ほたるに行った") == [added.id]
    project.decide("ハマスタ", "place", alias_of="横浜スタジアム")
    project.place("ハマスタ", 36.5, 136.6, area="金沢市")
    assert {place.name for place in project.places("ハマスタ")} == {"ハマスタ", "横浜スタジアム"}
