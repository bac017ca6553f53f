"""Counting: the numbers, the groups and the files."""

import csv
import gzip
import json
import pickle
from collections import Counter
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet
from support import cli, write

import placedict
from placedict import ExportError, InputError, PlacedictError
from placedict.count.groups import grouping, keyer
from placedict.count.tally import MOST_GROUPS, Tally
from placedict.records import IngestOptions, Span, TaggedText

ROWS = [
    ("2024/1/5", "兼六園に行きました。\n兼六園は広かった。"),
    ("2024年1月20日", "東京スカイツリーに登りました。"),
    ("令和6年3月1日", "スカイツリーに行きました。"),
    ("2024-03-02 10:00:00", "スカイツリーに行きました。"),
    ("2024-03-03", "とても楽しかったです。"),
    ("2024-03-04", ""),
]


def table(name="survey.csv", rows=ROWS, encoding="utf-8"):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows([("日付", "コメント"), *rows])
    return name


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def mention(name, **fields):
    return TaggedText(name, [Span(0, len(name), name, "place", **({"id": f"/{name}"} | fields))])


def test_a_table_becomes_ranked_places_with_no_store():
    result = cli("count", table(), "--by", "日付", "--out", "out")
    assert result.stdout.splitlines()[1].split()[:3] == ["3", "3", "東京スカイツリー"]
    assert "5 mentions in 5 texts" in result.stderr
    assert not Path("placedict.db").exists()
    places = read("out/places.csv")
    assert [[row[key] for key in ("name", "municipality", "mentions", "texts", "spellings")] for row in places] == [
        ["東京スカイツリー", "墨田区", "3", "3", "スカイツリー|東京スカイツリー"],
        ["兼六園", "金沢市", "2", "1", "兼六園"],
    ]
    assert [list(row.values()) for row in read("out/prefectures.csv")] == [
        ["1", "東京都", "3", "3"],
        ["2", "石川県", "2", "1"],
    ]
    assert [row["municipality"] for row in read("out/municipalities.csv")] == ["墨田区", "金沢市"]
    assert [list(row.values()) for row in read("out/groups.csv")] == [
        ["2024-01", "2", "2", "3"],
        ["2024-02", "0", "0", "0"],
        ["2024-03", "3", "2", "2"],
    ]
    assert [(row["group"], row["mentions"]) for row in read("out/places_by_group.csv")][:2] == [
        ("2024-01", "1"),
        ("2024-03", "2"),
    ]
    features = json.loads(Path("out/places.geojson").read_bytes())["features"]
    assert [one["properties"]["id"] for one in features] == [row["id"] for row in places]
    assert features[1]["geometry"]["coordinates"] == pytest.approx([136.66, 36.56], abs=0.01)


def test_every_format_gives_the_same_counts(project):
    expected = project.count(table(), by="日付")
    records = [{"日付": day, "コメント": text} for day, text in ROWS]
    workbook = openpyxl.Workbook()
    for row in [("日付", "コメント"), (datetime(2024, 1, 5), ROWS[0][1]), *ROWS[1:]]:
        workbook.active.append(row)
    workbook.save("survey.xlsx")
    parquet.write_table(pyarrow.Table.from_pylist(records), "survey.parquet")
    write("survey.json", json.dumps(records))
    write("survey.jsonl.gz", gzip.compress("".join(json.dumps(one) + "\n" for one in records).encode()))
    for file in (
        table("sjis.csv", encoding="cp932"),
        "survey.xlsx",
        "survey.parquet",
        "survey.json",
        "survey.jsonl.gz",
    ):
        assert project.count(file, by="日付") == expected, file
    table("a.csv", ROWS[:2]), table("b.csv", ROWS[2:])
    assert project.count("a.csv", "b.csv", "./a.csv", by="日付") == expected
    assert placedict.count([text for _, text in ROWS], [day for day, _ in ROWS]).counts().places == expected.places


def test_each_text_column_is_read_and_a_post_once(project):
    write("two.csv", "id,感想,要望\n1,兼六園に行きました。,また兼六園に行きたいです。\n2,,金沢駅まで歩きました。\n")
    counts = project.count("two.csv")
    assert (counts.texts, counts.places[0].texts, counts.notes) == (3, 2, ("columns: text = 感想 + 要望",))
    assert project.count("two.csv", options=IngestOptions(columns={"text": "感想"})).texts == 1
    post = {"tweet": {"created_at": "Wed Jan 31 20:00:00 +0000 2024", "full_text": "兼六園に行きました。"}}
    archive = write("tweets.js", f"window.YTD.tweets.part0 = {json.dumps([post, post])}")
    assert project.count(archive, by="created_at").places[0].by_group == {"2024-02": (2, 2)}


def test_workers_give_the_counts_of_one_process_and_follow_a_decision(project):
    texts = [f"{name}に行きました。" for name in ("兼六園", "金沢駅", "東京タワー")] * 1_500
    write("posts.txt", "\n".join(texts))
    project.decide("東京タワー", "landmark")
    assert project.count("posts.txt") == placedict.count(texts).counts()
    project.decide("兼六園", "reject")
    assert {one.name: one.texts for one in project.count("posts.txt").places} == {"金沢駅": 1_500, "東京タワー": 1_500}


def test_unlinked_names_are_listed_and_lead_to_the_next_step(project):
    project.decide("ぽぽぽ広場", "landmark", alias_of="")
    said = cli("count", write("posts.txt", "ぽぽぽ広場に行った。\n" * 2), "--out", "out").stderr
    assert [(row["name"], row["mentions"]) for row in read("out/unlinked.csv")] == [("ぽぽぽ広場", "2")]
    assert "ぽぽぽ広場 (2)" in said
    project.decide("ぽぽぽ広場", "landmark", alias_of="兼六園")
    counts = project.count("posts.txt", out="out")
    assert ([(one.name, one.spellings) for one in counts.places], counts.unlinked) == (
        [("兼六園", {"ぽぽぽ広場": 2})],
        (),
    )


def test_no_file_quotes_a_text_unless_asked(project):
    write("posts.txt", "兼六園に行きました。友達に会いました。\n")
    for examples, quoting in [(False, []), (True, ["report.html"])]:
        files = project.count("posts.txt", out="out", examples=examples).files
        assert [file.name for file in files if "会いました" in file.read_text(encoding="utf-8")] == quoting


def test_somebodys_own_file_is_not_overwritten(project):
    write("places.csv", "name\n私の場所\n")
    with pytest.raises(ExportError, match=r"places\.csv"):
        project.count(table(), out=".")
    assert sorted(path.name for path in Path().iterdir()) == ["places.csv", "survey.csv"]


def test_an_earlier_counts_groups_do_not_stay(project):
    project.count(table(), by="日付", out="out")
    project.count(table(), out="out")
    assert read("out/groups.csv") == read("out/places_by_group.csv") == []


def test_bad_input_names_its_cause_and_writes_nothing(project):
    for file, options, cause in [
        (table(), {"by": "性別"}, "性別"),
        (table(), {"options": IngestOptions(columns={"text": "感想"})}, "感想"),
        (write("posts.txt", "兼六園に行った。\n"), {"by": "日付"}, "日付"),
        (write("empty.txt", "\n"), {}, "no text|empty"),
        ("missing.csv", {}, "no such file"),
    ]:
        with pytest.raises(InputError, match=cause):
            project.count(file, out="out", **options)
    assert not Path("out").exists()


def test_a_group_for_every_text_is_refused():
    tally = Tally(by="id")
    with pytest.raises(PlacedictError, match="id has more than"):
        for number in range(MOST_GROUPS + 1):
            tally.add(TaggedText("あ", []), str(number))


def test_cells_stay_text_in_a_spreadsheet():
    tally = Tally(by="who")
    tally.add(mention("=1+1", lat=-33.9, lon=151.2), "@me")
    tally.write("out")
    assert [read("out/places.csv")[0][key] for key in ("name", "spellings", "lat")] == ["'=1+1", "'=1+1", "-33.9"]
    assert read("out/groups.csv")[0]["group"] == "'@me"


def groups_of(cells, heading="x"):
    keys = list(map(keyer(heading), cells))
    found = grouping(Counter(keys))
    return [found.names[key] for key in keys], found


DATES = (
    "2024-03-05|2024/3/5 9:07|2024.03.05|２０２４年３月５日（火）|2024年3月|2024年3月上旬|2024年3月5日 午後3時|"
    "2024年03月05日15:00|2024-03|2024/3|3/2024|令和6年3月5日|R6.3.5|24年3月5日|20240305|202403|"
    "20240305T101500Z|20240305101500|24/3/31|3/25/2024|25/3/2024 10:00|25.03.2024|"
    "Mar 5, 2024|March 5th, 2024 at 3:00 PM|5 Mar 2024|5-Mar-24|Mar-24|March 2024|"
    "2024-03-05T10:00:00.123+09:00|2024/03/05 3:04:05 午後 GMT+9|2024-02-29T15:00:00Z|"
    "2024-03-31 23:30:00+09:00|2024-03-31 14:59:59 UTC|Thu Feb 29 15:00:00 +0000 2024|"
    "Thu, 29 Feb 2024 07:00:00 -0800|2024-03-31 23:59|2024/03/31 10:00-11:00|2024年3月31日 10:00-12:00"
)


@pytest.mark.parametrize("cell", DATES.split("|"))
def test_a_date_is_grouped_by_its_month_in_japan(cell):
    assert groups_of([cell])[0] == ["2024-03"]


def test_numbers_are_dates_only_under_a_heading_that_says_so():
    cells = ["45356", "45356.75", "1709600000", "1709600000000", date(2024, 3, 5)]
    assert set(groups_of(cells, "回答日時")[0]) == {"2024-03"}
    assert groups_of(cells[:3], "会員番号")[0] == cells[:3]
    assert groups_of(["5000", "30000", "50000"], "1日の予算")[0] == ["5000", "30000", "50000"]
    assert groups_of(["202011", "172014"])[0] == ["202011", "172014"]


def test_the_whole_column_settles_the_order_of_day_and_month():
    assert groups_of(["03/04/2024", "25/04/2024"])[0] == ["2024-04", "2024-04"]
    assert groups_of(["03/04/2024", "03/25/2024"])[0] == ["2024-03", "2024-03"]
    assert groups_of(["03/04/2024"])[1].notes == ["Dates such as 03/04/2024 were read as month/day/year."]


def test_other_values_are_groups_as_they_are():
    names, found = groups_of(["10代", "２０代", "20代", "9歳以下", None, float("nan"), " ", "May"])
    assert (names[1:3], found.order, found.periods) == (["20代"] * 2, ["9歳以下", "10代", "20代", "May", ""], [])
    assert groups_of(["2024年度", "2023年度"])[1].periods == ["2023年度", "2024年度"]
    _, found = groups_of(["2024/1/1", "2024/2/1", "2024/2/2", "2024/2/30", ""])
    assert (found.order, len(found.periods), "2024/2/30" in found.notes[0]) == (
        ["2024-01", "2024-02", "2024/2/30", ""],
        2,
        True,
    )


@given(
    st.lists(st.text("0123456789-/.: +年月日tz令和元mar٣²", max_size=25), max_size=5), st.sampled_from(["date", "x"])
)
def test_any_cell_has_a_group(cells, heading):
    names, found = groups_of(cells, heading)
    assert set(names) <= set(found.order)


def test_what_rose_is_judged_by_its_share():
    tally, key = Tally(by="date"), keyer("date")
    months = {
        "2023-01": {"戻り": 1},
        "2024-01": {"定番": 180, "人気": 20},
        "2024-02": {"定番": 45, "人気": 45, "新顔": 9, "戻り": 1},
    }
    for month, places in months.items():
        for name in Counter(places).elements():
            tally.add(mention(name), key(month))
    changes = tally.counts().changes
    assert (changes.latest, changes.before) == ("2024-02", ("2023-01", "2024-01"))
    assert [(one.place.name, one.share, one.is_clear) for one in changes.rising] == [("人気", 0.45, True)]
    assert [one.place.name for one in changes.new] == ["新顔"]


@given(
    st.lists(st.tuples(st.sampled_from("甲乙丙"), st.sampled_from(["2024/1/2", "3/4/2024", "", "秋"]), st.booleans())),
    st.data(),
)
def test_parts_add_up_to_the_whole(rows, data):
    def tally_of(some):
        tally = Tally(by="x")
        for name, cell, is_linked in some:
            tally.add(mention(name, prefecture="石川県", **({} if is_linked else {"id": None})), keyer("x")(cell))
        return pickle.loads(pickle.dumps(tally))

    cut = data.draw(st.integers(0, len(rows)))
    counts = sum([tally_of(rows[cut:]), tally_of(rows[:cut])]).counts()
    assert counts == tally_of(rows).counts()
    assert sum(one.mentions for one in (*counts.places, *counts.unlinked)) == counts.mentions == len(rows)
    assert sum(one.texts for one in counts.groups) == len(rows)
