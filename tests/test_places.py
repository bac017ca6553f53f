"""Places as records: the built-in tables, merging with the user's files, and a person's say."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support import FIXTURES, POSTAL, by_name, cli, exported_rows, mecab, split, write

from placedict import InputError, PlacedictError, Project
from placedict.japanese.text import as_reading, normalise
from placedict.japanese.variants import loose_key, spelling_key
from placedict.numeric.geo import distance_km, in_japan
from placedict.places.builtin import builtin
from placedict.places.rows import DATA, Nickname, Row, lines_of, read_rows
from placedict.records import PlaceType

SIGHTS = sorted(DATA.glob("sights/*.tsv"))


def near(place, lat, lon, km=2):
    return distance_km((place.lat, place.lon), (lat, lon)) < km


@pytest.mark.parametrize("file", SIGHTS, ids=lambda file: file.stem)
def test_each_row_of_our_list_is_sound(file):
    rows = read_rows(file)
    assert len(rows) >= 150
    assert len({row.type for row in rows}) >= 12
    assert not [key for key, count in Counter((row.name, row.area) for row in rows).items() if count > 1]
    for row in rows:
        prefecture, municipality = builtin().area(row.area)
        assert row.area == f"{prefecture}{municipality}", row
        assert row.name == normalise(row.name) and row.reading == as_reading(row.reading), row
        assert row.type in set(PlaceType) and 1 <= float(row.prominence) <= 5 and not row.id, row
        lat, lon, extent = builtin().centre(prefecture, municipality)
        # Its islands are far from the one that has the office.
        reach = 1_300 if municipality == "小笠原村" else 80 + 3 * extent
        assert distance_km((lat, lon), (float(row.lat), float(row.lon))) < reach, row
        assert in_japan(float(row.lat), float(row.lon)) and float(row.radius_km or 1) > 0, row


def test_each_nickname_names_one_place():
    rows = [Nickname(*line.split("\t")) for line in lines_of(DATA / "nicknames.tsv")]
    at_home = [row for row in rows if row.area != "海外"]
    assert len({row.nickname for row in at_home}) >= 2_000
    assert len({builtin().area(row.area)[0] for row in at_home} - {None}) == 47
    for row in rows:
        assert len(builtin().meant_by(row)) == 1, row
        assert row.nickname == normalise(row.nickname) != row.formal_name and row.ordinary in ("0", "1"), row


def test_the_tables_cover_japan_and_the_world():
    types = Counter((place.type, place.abroad) for place in builtin().places())
    assert len(SIGHTS) == types["prefecture", False] == 47
    assert sum(len(read_rows(file)) for file in SIGHTS) >= 8_000
    assert types["municipality", False] == 1_741
    assert types["station", False] > 8_500 and types["former_municipality", False] > 10_000
    assert types["country", True] > 190
    assert all(len(line.split("\t")) <= len(Row._fields) for line in lines_of(DATA / "wider.tsv"))


@pytest.mark.parametrize(
    ("name", "formal", "area", "point"),
    [
        ("渋谷", "渋谷", "東京都渋谷区", (35.659, 139.702)),
        ("梅田", "梅田", "大阪府大阪市北区", (34.702, 135.498)),
        ("名古屋", "名古屋市", "愛知県", (35.181, 136.906)),
        ("北海道", "北海道", None, (43.064, 141.347)),
        ("三茶", "三軒茶屋", "東京都世田谷区", (35.643, 139.670)),
        ("金閣寺", "鹿苑寺", "京都府京都市北区", (35.039, 135.729)),
        ("浦和市", "浦和市", "埼玉県さいたま市浦和区", (35.862, 139.646)),
        ("パリ", "パリ", "フランス", (48.85, 2.35)),
    ],
)
def test_places_need_no_store(project, name, formal, area, point):
    place = project.places(name)[0]
    assert (place.name, place.area) == (formal, area) and near(place, *point)
    assert not list(Path().iterdir())


def test_a_postal_town_has_its_reading_and_an_honest_radius(project):
    (town,) = project.places("三小牛町")
    assert (town.id, town.reading, town.type) == ("石川県金沢市/三小牛町", "ミツコウジマチ", "town")
    assert near(town, 36.525, 136.660, town.radius_km)


def test_explain_shows_every_place_that_a_name_may_mean():
    shown = cli("explain", "府中").stdout
    assert all(text in shown for text in ("jp:13206", "jp:34208", "jp:34302", "徳島県徳島市/府中駅"))
    assert json.loads(cli("explain", "府中", "--json").stdout)["places"][0]["prefecture"] == "東京都"


@pytest.mark.parametrize(
    "pair",
    [
        "氣比神宮 気比神宮",
        "枯淵町 枯渕町",
        "八条寺ノ内町 八条寺内町",
        "北1条西 北一条西",
        "西12条 西十二条",
        "あきば アキバ",
    ],
)
def test_spellings_meet(pair):
    assert len(set(map(loose_key, pair.split()))) == 1
    assert [len(spelling_key(name)) for name in pair.split()] == list(map(len, pair.split()))


def test_sources_that_mean_one_place_merge_and_keep_their_keys(postal):
    postal.ingest(
        write("a.csv", "name,lat,lon,area\n兼六園,36.5625,136.6625,石川県金沢市\n金沢市,36.561,136.656,石川県\n")
    )
    (garden,) = postal.places("兼六園")
    assert (garden.id, garden.type, garden.lat) == ("石川県金沢市/兼六園", "park", 36.5625)
    assert garden.sources == ("built-in", "a.csv")
    (city,) = postal.places("金沢市")
    assert (city.id, city.keys, city.sources) == ("jp:17201", ("jp:17201",), ("built-in", "ken_all.csv", "a.csv"))


def test_a_name_with_two_sites_has_the_point_of_the_well_known_one(project):
    rows = "渋谷,35.659,139.702\n渋谷,35.433,139.464\n府中,35.672,139.480\n府中,34.571,133.236\n"
    project.ingest(write("stations.csv", f"name,lat,lon\n{rows}"))
    names = by_name(project)
    assert near(names["渋谷"], 35.659, 139.702) and names["渋谷"].alias_of is None
    assert names["府中"].lat is None


def test_homonyms_stay_apart_with_ids_that_any_store_would_give(project):
    rows = [
        "月見神社,36.50,136.60,石川県金沢市",
        "月見神社,36.60,136.70,石川県金沢市",
        "月見神社,35.0,135.76,京都府京都市",
    ]
    project.ingest(write("a.csv", "\n".join(["name,lat,lon,area", *rows])))
    other = Project("other.db")
    other.ingest(write("b.csv", "\n".join(["name,lat,lon,area", *rows[::-1]])))
    assert len(project.places("月見神社")) == 3
    assert [place[:7] for place in project.places("月見神社")] == [place[:7] for place in other.places("月見神社")]


def test_aliases_share_their_places_point_through_a_chain(project):
    project.ingest(write("a.csv", "name,alias,lat,lon\n月見美術館,月美,36.560,136.650\n"))
    project.ingest(write("b.csv", "name,lat,lon\n月見美術館,36.562,136.652\n月美,36.563,136.655\n"))
    project.decide("つきび", "place", alias_of="月美")
    project.decide("ツキビー", "place", alias_of="つきび")
    names = by_name(project)
    assert {(one.lat, one.lon) for one in names.values()} == {(36.561, 136.651)}
    assert {place.id for name in names for place in project.places(name)} == {"石川県金沢市/月見美術館"}
    assert names["ツキビー"].alias_of == "月見美術館"


def test_a_circle_of_aliases_is_refused(project):
    project.decide("甲", "place", alias_of="乙")
    project.decide("乙", "place", alias_of="丙")
    before = project.dump_decisions()
    with pytest.raises(PlacedictError, match="丙 → 甲 → 乙 → 丙"):
        project.decide("丙", "place", alias_of="甲")
    with pytest.raises(PlacedictError, match="circle"):
        project.load_decisions(write("theirs.tsv", "name\tdecision\treading\talias_of\n丙\tplace\t\t甲\n"))
    assert project.dump_decisions() == before


def test_a_formal_name_links_one_place_asks_about_several_and_makes_an_unknown_one(project):
    for name, formal in [("けんろく", "兼六園"), ("ふちゅー", "府中市"), ("うちの店", "月見食堂")]:
        project.decide(name, "place", alias_of=formal)
    assert [place.id for place in project.places("けんろく")] == ["石川県金沢市/兼六園"]
    assert [(place.id, place.lat) for place in project.places("うちの店")] == [("/月見食堂", None)]
    assert project.status().to_pin == ("ふちゅー",)
    project.decide("ふちゅー", "place", places="広島県")
    assert [place.id for place in project.places("ふちゅー")] == ["jp:34208"]
    assert project.status().to_pin == ()


def test_pinning_to_one_place_or_several():
    assert "jp:13206" in cli("decide", "府中", "place", "--place", "東京都", status=1).stderr
    assert "jp:34208" in cli("decide", "府中", "place", "--place", "広島県府中市").stderr
    assert near(by_name(Project())["府中"], 34.568, 133.236)
    cli("decide", "ムサコ", "place", "--place", "武蔵小杉駅", "--place", "武蔵小金井駅")
    assert {place.name for place in Project().places("ムサコ")} == {"武蔵小杉駅", "武蔵小金井駅"}
    Project().decide("府中", "place", places="")
    assert len(Project().places("府中")) > 5


def test_a_persons_point_outranks_their_files_and_is_undone(project):
    project.place("兼六園", 36.5, 136.6)
    project.ingest(write("a.csv", "name,lat,lon\n兼六園,36.5625,136.6625\n"))
    assert [(place.lat, place.lon) for place in project.places("兼六園")] == [(36.5, 136.6)]
    assert by_name(project)["兼六園"].lat == 36.5
    project.undo()
    assert project.places("兼六園")[0].lat == 36.5625


def test_adding_a_place():
    assert "石川県金沢市/月見の湯" in cli("place", "月見の湯", "--at", "36.571,136.672", "--type", "hotel").stderr
    project = Project()
    assert (by_name(project)["月見の湯"].lat, project.places("月見の湯")[0].type) == (36.571, "hotel")
    with pytest.raises(PlacedictError, match="namesake"):
        project.place("兼六園", 35.0, 135.76)
    assert project.place("兼六園", 35.0, 135.76, area="京都市下京区").before is None
    assert len(project.places("兼六園")) == 2
    with pytest.raises(PlacedictError, match="latitude first"):
        project.place("月見の湯", 136.672, 36.571)


def test_pins_and_points_travel_in_the_decisions_file(project):
    project.place("月見の湯", 36.571, 136.672, type="hotel")
    project.place("金沢市", 36.6, 136.7)
    project.decide("府中", "place", places=["jp:13206", "jp:34208"])
    other = Project("other.db")
    assert other.load_decisions(write("dump.tsv", project.dump_decisions())).taken == 3
    assert other.dump_decisions() == project.dump_decisions()
    assert all(other.places(name) == project.places(name) for name in ("月見の湯", "金沢市", "府中"))
    report = other.load_decisions(write("moved.tsv", project.dump_decisions().replace("36.571", "36.572")))
    assert len(report.conflicts) == 1 and other.places("月見の湯")[0].lat == 36.571
    with pytest.raises(InputError, match="line 3"):
        other.load_decisions(write("bad.tsv", project.dump_decisions().replace("36.571", "north")))


def test_the_first_formats_dump_is_unchanged_and_its_aliases_are_linked(project):
    shutil.copy(FIXTURES / "stores" / "0.1.db", project.path)
    assert project.dump_decisions().splitlines() == [
        "name\tdecision\treading\talias_of",
        "さいアリ\tlandmark\t\tさいたまスーパーアリーナ",
        "三茶\tplace\tサンチャ\t三軒茶屋",
    ]
    assert [place.id for place in project.places("三茶")] == ["東京都世田谷区/三軒茶屋"]


def test_the_command_line_says_what_it_undid_and_can_redo():
    cli("decide", "ムサコ", "place", "--alias-of", "武蔵小杉")
    assert re.search("replaces: place → 武蔵小杉", cli("decide", "ムサコ", "place", "--alias-of", "武蔵小金井").stderr)
    assert "nothing of this to undo" in cli("decisions", "--load", write("d.tsv", Project().dump_decisions())).stderr
    said = cli("decisions", "--undo").stderr
    assert "ムサコ: was place → 武蔵小金井; now place → 武蔵小杉" in said and "--redo" in said
    cli("decisions", "--redo")
    assert Project().decisions()[0].alias_of == "武蔵小金井"


def test_the_built_in_places_reach_only_a_national_export(project):
    project.ingest(POSTAL / "ken_all.csv")
    project.decide("さいアリ", "place")
    project.decide("東尋坊タワー", "reject")
    project.export("own")
    own = {row[0]: row[11] for row in exported_rows("own")}
    assert own["さいアリ"] == "さいアリ" and "さいたまスーパーアリーナ" not in own
    project.export("all", format="jsonl", national=True)
    rows = {row["name"]: row for row in map(json.loads, Path("all/places.jsonl").read_text("utf-8").splitlines())}
    assert rows["さいアリ"]["formal_name"] == "さいたまスーパーアリーナ"
    assert "東尋坊タワー" not in rows and "東尋坊" in rows


def test_a_national_dictionary_needs_no_store():
    cli("export", "out", "--national")
    tagger = mecab("out")
    assert tagger("三茶で飲む")[0].feature.lemma == "三軒茶屋"
    assert split(tagger, "三小牛町から横浜スタジアムへ") == ["三小牛町", "から", "横浜スタジアム", "へ"]
    for text in ("中学校の番組は一円", "海老名駅で降りた", "ユニバーサルデザイン", "会議中目を閉じた"):
        assert split(tagger, text) in (split(mecab(), text), ["海老名駅", "で", "降り", "た"])
    assert "GeoNames" in Path("out/report.txt").read_text("utf-8")
    assert [file.name for file in Path().iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("village", "island"), [("十島村", "諏訪之瀬島"), ("三島村", "薩摩硫黄島"), ("竹富町", "西表島")]
)
def test_a_municipality_is_on_its_islands_and_not_at_its_office_elsewhere(project, village, island):
    known = project.places(island)[0]
    assert near(project.places(village)[0], known.lat, known.lon, km=30)


@pytest.mark.parametrize(("name", "reading"), [("羽田", "ハネダ"), ("足立", "アダチ"), ("主計町", "カズエマチ")])
def test_a_name_is_read_as_its_best_known_place_is(project, name, reading):
    assert project.explain(name).record.reading == reading


@pytest.mark.parametrize("how", ["alias_of", "places"])
def test_a_site_is_meant_before_the_postal_town_of_its_name(project, how):
    project.decide("はねくう", "place", **{how: "羽田空港"})
    assert [place.id for place in project.places("はねくう")] == ["東京都大田区/東京国際空港"]
