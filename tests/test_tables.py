"""Columns are judged by what they hold, in tables as people make them."""

import json
import re
import shlex
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cli, entries_of, write
from typer.testing import CliRunner

from placedict import InputError, Project
from placedict.cli import application
from placedict.files.tables.cells import degrees
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.texts import text_blocks
from placedict.records import IngestOptions
from placedict.tag.batches import batches_of, sources_in

SCHOOLS = [
    ("泉小学校", "イズミショウガッコウ", "金沢市", "36.5501", "136.6402", "公立", "120"),
    ("小丸山小学校", "コマルヤマショウガッコウ", "七尾市", "37.0403", "136.9604", "公立", "85"),
    ("中央小学校", "チュウオウショウガッコウ", "金沢市", "36.5705", "136.6506", "公立", "300"),
]


def workbook(name, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return book


def texts(name, **columns):
    return [text for block in text_blocks(Path(name), IngestOptions(columns=columns)) for text in block.texts()]


@settings(max_examples=40)
@given(
    st.permutations(range(7)), st.sampled_from([",", "\t", ";"]), st.sampled_from([None, "ABCDEFG", "甲乙丙丁戊己庚"])
)
def test_any_order_of_columns_under_headings_that_say_nothing(order, mark, headings):
    rows = [headings, *SCHOOLS] if headings else SCHOOLS
    found = entries_of(write("a.csv", "".join(mark.join(row[at] for at in order) + "\n" for row in rows)))
    assert [(one.name, one.reading, one.area, str(one.lat), str(one.lon)) for one in found] == [
        row[:5] for row in SCHOOLS
    ]


@pytest.mark.parametrize(
    "content",
    [
        "市区町村名,避難所名,管理者名,緯度,経度\n金沢市,泉公民館,山田太郎,36.5,136.6\n金沢市,野町会館,佐藤花子,36.5,136.6\n",
        "名称,施設名,住所\n指定避難所,泉公民館,金沢市泉1-1\n" + "指定避難所,野町会館,金沢市野町1-1\n",
        "No,館の呼び方,最寄駅名,住所\n1,泉公民館,金沢駅,金沢市泉1-1\n2,野町会館,金沢駅,金沢市野町1-1\n",
        "館名,説明,住所\n泉公民館,地域の人が集まる場所です。,金沢市泉1-1\n野町会館,予約が必要です。,金沢市野町1-1\n",
        "name,name_ja,name_en,lat,lon\nIzumi,泉公民館,Izumi,36.5,136.6\nNomachi,野町会館,Nomachi,36.5,136.6\n",
        "区分,施設,,\n,,位置,\n【北部】,,,\n公民館,泉公民館,36.5501,136.6402\n【南部】,,,\n公民館,野町会館,36.5502,136.6403\n",
        "施設名,住所\n例)○○公民館,○○市\n泉公民館,金沢市\n野町会館,金沢市\n注) 令和6年4月現在,\n合　計,2\n",
        "#LINK,,\n#lang,ja,\n#property,name,address\n#object_type_xsd,string,string\n1,泉公民館,金沢市泉1-1\n2,野町会館,金沢市\n",
        "営業者氏名,屋号,営業所所在地\n山田太郎,泉公民館,金沢市泉1-1\n佐藤花子,野町会館,金沢市野町1-1\n",
        "名称,住所\nname,address\n泉公民館,金沢市泉1-1\n野町会館,金沢市野町1-1\n",
        "名称,住所,電話\n泉公民館,金沢市,1\n兼六園,金沢市,兼六町,2\n野町会館,金沢市,3\n※一覧は抜粋です,,\n出典：金沢市,,\n",
    ],
)
def test_the_name_column(content):
    assert [one.name for one in entries_of(write("a.csv", content))] == ["泉公民館", "野町会館"]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("緯度（世界測地系）,経度（世界測地系）", "36.5621,136.6625"),
        ("緯度,経度", "136.6625,36.5621"),
        ("X,Y", "136.6625,36.5621"),
        ("緯度,経度", '"36°33\'43.6""","136°39\'45.0"""'),
        ("北,東", "北緯36度33分43秒6,東経136度39分45秒"),
        ("緯度,経度", "36.33.43.6,136.39.45.0"),
        ("緯度,経度", "N36 33.727,E136 39.75"),
        ("緯度(度),緯度(分),緯度(秒),経度(度),経度(分),経度(秒)", "36,33,43.6,136,39,45"),
        ("緯度経度", '"36.5621, 136.6625"'),
        ("形", "POINT (136.6625 36.5621)"),
        ("地図", '"https://maps.example/@36.5621,136.6625,17z"'),
        ("Ｘ座標,Ｙ座標,緯度,経度", "62345.6,-45123.4,36.5621,136.6625"),
    ],
)
def test_coordinates(headings, cells):
    (entry,) = entries_of(write("a.csv", f"名称,{headings}\n兼六園,{cells}\n"))
    assert (entry.lat, entry.lon) == pytest.approx((36.5621, 136.6625), abs=1e-4)


@given(st.integers(0, 179), st.integers(0, 59), st.integers(0, 599), st.sampled_from(["°'\"", "度分秒", "°′″", "::"]))
def test_degrees_and_minutes(whole, minutes, tenths, marks):
    text = f"{whole}{marks[0]}{minutes}{marks[1]}{tenths / 10}{marks[2:]}"
    assert degrees(text) == pytest.approx(whole + minutes / 60 + tenths / 36_000, abs=1e-6)


def test_the_reading_is_the_names_and_the_area_starts_with_the_prefecture():
    content = "都道府県,市区町村,市区町村カナ,施設名,施設名カナ\n石川県,金沢市,カナザワシ,兼六園,ｹﾝﾛｸｴﾝ\n"
    assert entries_of(write("a.csv", content))[0][2:4] == ("ケンロクエン", "石川県金沢市")


def test_aliases_and_words_for_none():
    cells = ["まるび・21美", '"音楽堂\nオンガクドー"', "特になし", "無", "ユニバーサル・スタジオ"]
    content = "名称,別名\n" + "".join(f"第{number}公園,{cell}\n" for number, cell in enumerate(cells))
    aliases = [one.name for one in entries_of(write("a.csv", content)) if one.alias_of]
    assert aliases == ["まるび", "21美", "音楽堂", "オンガクドー", "ユニバーサル・スタジオ"]


FILLED = [("兼六園", "金沢市"), ("泉野公園", "金沢市"), ("円山公園", "札幌市"), ("泉野公園", "札幌市")]


@pytest.mark.parametrize("same", ["〃", "同上", ""])
def test_ditto_marks(same):
    content = f"市区町村,名称\n金沢市,兼六園\n{same},泉野公園\n札幌市,円山公園\n{same},泉野公園\n"
    assert [(one.name, one.area) for one in entries_of(write("a.csv", content))] == FILLED


def test_merged_cells_and_a_header_of_two_rows():
    rows = [
        ["公園一覧"],
        ["名称", "住所", "位置"],
        [None, None, "緯度", "経度"],
        *([*row, 36.5, 136.6] for row in FILLED),
    ]
    book = workbook("a.xlsx", 公園=rows)
    for cells in ("A1:D1", "A2:A3", "B2:B3", "C2:D2", "B4:B5", "B6:B7"):
        book["公園"].merge_cells(cells)
    book.save("a.xlsx")
    assert [(one.name, one.area, one.lon) for one in entries_of("a.xlsx")] == [(*row, 136.6) for row in FILLED]


def test_only_the_real_sheets_are_read(project):
    book = workbook(
        "a.xlsx",
        説明=[["このブックは観光地の一覧です。"]],
        金沢=[["施設名", "住所"], ["兼六園", "金沢市"]],
        七尾=[["観光地名", "住所"], ["小丸山公園", "七尾市"]],
        輪島=[["白米千枚田", "輪島市"]],
        記入例=[["施設名", "住所"], ["さくら公園", "見本市"]],
        連絡先=[["名前", "住所"], ["山田太郎", "金沢市泉1-2-3"]],
        下書き=[["施設名", "住所"], ["未公表公園", "金沢市"]],
    )
    book["下書き"].sheet_state = "hidden"
    book.save("a.xlsx")
    (report,) = project.ingest("a.xlsx")
    assert (
        set(report.some_names) == {record.name for record in project.names()} == {"兼六園", "小丸山公園", "白米千枚田"}
    )
    assert all(any(sheet in note for note in report.notes) for sheet in ("説明", "記入例", "連絡先", "下書き"))


@pytest.mark.parametrize("first", ["海側にしようかな。", "ご要望はありますか", "行かない理由", "人気の観光地"])
def test_the_first_line_of_a_text_is_no_heading(first):
    assert texts(write("a.txt", f"{first}\n三茶で飲んだ。\n")) == [first, "三茶で飲んだ。"]


def test_a_form_whose_headings_are_questions():
    content = "タイムスタンプ,ご感想をお聞かせください。\n2026/01/01 10:00:00,三茶で飲んだ。\n"
    assert texts(write("a.csv", content)) == ["三茶で飲んだ。"]


def test_one_column_under_a_title():
    workbook("a.xlsx", 一覧=[["観光地一覧"], ["施設名"], ["兼六園"], ["海老名"]])
    assert [one.name for one in entries_of("a.xlsx", "gazetteer")] == ["兼六園", "海老名"]


PEOPLE = [
    "名前,住所,コメント\n山田太郎,金沢市泉1-2-3,{}\n佐藤花子,七尾市本府中町5,{}\n",
    "名前,住所,緯度,経度,ご感想\n山田 太郎,金沢市泉1-2-3,36.5,136.6,{}\n佐藤 花子,七尾市本府中町5,37.0,136.9,{}\n",
    "氏名,フリガナ,勤務先名,住所,設問\n山田,ヤマダ,泉小学校,金沢市泉1-2-3,{}\n佐藤,サトウ,七尾病院,七尾市本府中町5,{}\n",
    "name,age,city,comment\ntaro,30,金沢市,{}\nhanako,41,七尾市,{}\n",
    "山田太郎,金沢市泉1-2-3,{}\n佐藤花子,七尾市本府中町5,{}\n",
]
COMMENTS = ["兼六園がきれいだった。", "まるびが楽しかった。"]


@pytest.mark.parametrize("content", PEOPLE)
def test_respondents_are_not_places(project, content):
    assert project.ingest(write("a.csv", content.format(*COMMENTS)))[0].source.kind == "corpus"
    assert (texts("a.csv"), list(project.names())) == (COMMENTS, [])
    with pytest.raises(InputError, match="people"):
        project.ingest("a.csv", kind="gazetteer")


@pytest.mark.parametrize("names", [("山田太郎", "佐藤花子"), ("たろちゃん", "hana22"), ("山田", "佐藤")])
def test_a_roster_is_not_a_gazetteer(project, names):
    with pytest.raises(InputError, match="people"):
        project.ingest(write("a.csv", "名前,住所\n{},金沢市泉1-2-3\n{},七尾市本府中町5\n".format(*names)))


def test_a_home_is_not_where_a_chosen_name_is():
    (first, _) = entries_of(write("a.csv", PEOPLE[2].format(*COMMENTS)), columns={"name": "勤務先名"})
    assert (first.name, first.area) == ("泉小学校", None)


def test_free_answers_are_text_and_choices_are_not(project):
    choices = ["とても満足している", "あまり満足していない"]
    answers = ["景色がきれい", "駐車場が狭い。\n案内も少ない。", "特になし", "トイレの清掃"] + [""] * 4
    rows = (
        f'{n},東尋坊,{choices[n % 2]},"温泉に入る,{choices[n % 2]}","{answer}",{n % 2 * f"また{n}月に来たい"}\n'
        for n, answer in enumerate(answers)
    )
    assert project.ingest(write("a.csv", "ID,回答した場所,満足の理由,目的,Q3,Q4\n" + "".join(rows)))[0].source.size == 7
    (batch,) = batches_of(sources := sources_in(Path("a.csv"), IngestOptions(), Skipped()), Skipped())
    second = [(cell, text) for cell, text in zip(batch.cells, batch.texts, strict=True) if cell.line == 3]
    assert (sources[0].table.headings[1], second[0][0].row[1]) == ("回答した場所", "東尋坊")
    assert {cell.column: text for cell, text in second} == {4: answers[1], 5: "また1月に来たい"}
    assert len(texts("a.csv", text="Q4\t回答した場所")) == 12


def test_a_wide_survey_is_not_the_postal_file(project):
    content = "会員,性別,生年,都道府県" + ",設問" * 8 + ",感想\n1,男,1950,石川県" + ",はい" * 8 + ",景色が良かった。\n"
    assert project.ingest(write("a.csv", content))[0].source.kind == "corpus"


def test_reviews_that_name_their_place_are_a_corpus(project):
    rows = "".join(f"兼六園,金沢市,{count}回目でも楽しかった。\n" for count in range(5))
    assert project.ingest(write("a.csv", "スポット名,市区町村,感想\n" + rows))[0].source.kind == "corpus"


@pytest.mark.parametrize("kind", ["gazetteer", "names", "corpus", "queries"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "id,名称,lat,lon\n1,兼六園,36.5621,136.6625\n"),
        ("a.txt", json.dumps([{"id": 1, "name": "兼六園"}], indent=1)),
        ("a.txt", '<?xml version="1.0"?>\n<places>\n<name>兼六園</name>\n</places>'),
        ("a.dat", "1\t兼六園\t36.5621\n"),
    ],
)
def test_a_structured_file_is_never_lines(project, name, content, kind):
    try:
        (report,) = project.ingest(write(name, content), kind=kind)
    except InputError as error:
        assert "XML" in error.problem or "--column" in error.remedy
    else:
        assert (texts(name) if kind == "corpus" else list(report.some_names)) == ["兼六園"]


@pytest.mark.parametrize(
    "content",
    [
        "出発,到着,緯度,経度\n金沢駅,兼六園,36.5,136.6\n七尾駅,和倉温泉,37.0,136.9\n",
        "ハマスタ\nららぽ\n",
        "イベント名,場所名称,住所\n夏まつり,中央公園,金沢市広坂2-1\n防災講座,泉野公民館,金沢市泉野町4-1\n",
        "施設名\n兼六園\n",
        '"a = b","a = b",数\nららぽ,もの,1\nハマスタ,こと,2\n',
        '"その 場所\nの\'呼び方",数\nららぽ,1\nハマスタ,2\n',
        "名前,住所\n山田太郎,金沢市泉1-2-3\n",
        "1767261600\t兼六園 駐車場\n1767261605\t金沢駅 ランチ\n",
    ],
)
def test_all_advice_works(project, content):
    with pytest.raises(InputError) as raised:
        project.ingest(write("a.csv", content))
    advice = re.findall(r"^  (--as .*?)  \(", raised.value.remedy, re.MULTILINE)
    assert len(advice) >= 4
    for options in advice:
        result = CliRunner().invoke(application(), ["ingest", "a.csv", "--dry-run", *shlex.split(options)])
        assert result.exit_code == 0, (options, result.exception)


def test_a_question_shows_the_columns_and_an_answer_shows_some_names():
    write("a.csv", "出発,到着,緯度,経度\n金沢駅,兼六園,36.5,136.6\n七尾駅,和倉温泉,37.0,136.9\n")
    said = cli("ingest", "a.csv", status=1).stderr
    assert "  到着: 兼六園\n" in said and "--column name=到着 " in said
    assert cli("ingest", "a.csv", "--column", "name=到着").stderr.endswith("such as: 兼六園, 和倉温泉\n")


TWEETS = ["三茶で飲んだ。", "渋谷に行く。"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "tweets.js",
            "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": one}} for one in TWEETS], indent=1),
        ),
        ("a.jsonl", "".join(json.dumps({"data": [{"id": "1", "text": one}], "meta": {}}) + "\n" for one in TWEETS)),
        ("a.json", json.dumps({"data": [{"text": one} for one in TWEETS], "includes": {"users": [{"name": "a"}] * 3}})),
        (
            "a.json",
            json.dumps(
                {
                    "statuses": [
                        {"text": one, "user": {"name": "金沢駅", "description": f"{one}です。"}} for one in TWEETS
                    ]
                }
            ),
        ),
        (
            "a.jsonl",
            json.dumps(
                {
                    "data": [
                        {"text": "三茶で…", "note_tweet": {"text": TWEETS[0]}},
                        {"text": TWEETS[1]},
                        {"text": "RT", "referenced_tweets": [{"type": "retweeted"}]},
                    ]
                }
            ),
        ),
    ],
)
def test_posts(project, name, content):
    assert (project.ingest(write(name, content))[0].source.kind, texts(name)) == ("corpus", TWEETS)


def test_an_x_archive_gives_posts_and_no_private_messages(project):
    with zipfile.ZipFile("x.zip", "w") as archive:
        archive.writestr("Your archive.html", "<html></html>")
        archive.writestr("data/account.js", 'window.YTD.account.part0 = [{"account": {"email": "a"}}]')
        archive.writestr("data/direct-messages.js", 'window.YTD.direct_messages.part0 = [{"text": "内緒の話です。"}]')
        archive.writestr(
            "data/tweets.js", "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": TWEETS[0]}}])
        )
    assert (project.ingest("x.zip")[0].source.size, texts("x.zip")) == (1, TWEETS[:1])


def test_ingesting_the_project_folder(project):
    write("spots.csv", "name,lat,lon\n三小牛町,36.5,136.6\n")
    write("posts.txt", "三小牛町で飲んだ。\n")
    write("memo.txt", "あとで\n")
    reports = project.ingest(".")
    assert [(one.source.name, one.source.kind) for one in reports] == [
        ("posts.txt", "corpus"),
        ("spots.csv", "gazetteer"),
    ]
    assert "memo.txt" in reports[-1].notes[-1]
    project.decide("三茶", "reject", reading="サンチャ")
    write("decisions.tsv", project.dump_decisions())
    for folder, export_format in ((".", "csv"), ("out", "unidic"), ("old", "kuromoji")):
        project.export(folder, format=export_format)
    Path("old/.placedict-files.json").unlink()
    assert [one.unchanged for one in project.ingest(".")] == [True, True]


def test_a_folder_of_one_kind_is_one_source():
    for number in range(3):
        write(f"posts/{number}.txt", f"三茶で{number}杯飲んだ。\n")
    write("posts/photo.png", b"\x89PNG\0\0")
    assert [(one.source.name, one.source.size) for one in Project().ingest("posts")] == [("posts", 3)]


def test_one_chosen_coordinate_keeps_the_other(project):
    project.ingest(write("g.csv", "名称,緯度,経度\n兼六園,36.5,136.6\n"), options=IngestOptions(columns={"lat": "2"}))
    assert [(one.lat, one.lon) for one in project.names()] == [(36.5, 136.6)]


def test_a_post_or_a_query_may_be_a_hashtag(project):
    posts = write("posts.csv", "text,user\n# 金沢 兼六園に行きました。,a\n#kanazawa,b\n今日は晴れです。,c\n")
    log = write("log.csv", "検索レポート\nquery,count\n金沢 ホテル,9\n#kanazawa,5\n兼六園,3\n")
    sizes = [project.ingest(file, kind=kind)[0].source.size for file, kind in ((posts, "corpus"), (log, "queries"))]
    assert sizes == [3, 3]
    assert len(cli("tag", posts, "--json").stdout.splitlines()) == 3


@pytest.mark.parametrize(
    "rest",
    [
        '"lat": 36.5, "lon": 136.6, "tags": {"wifi": "yes"}',
        '"center": {"lat": 36.5, "lon": 136.6}',
        '"lat": 36.5, "lon": 136.6, "data": {"wifi": "yes"}',
    ],
)
def test_a_record_with_an_object_inside_keeps_its_own_keys(project, rest):
    project.ingest(write("g.jsonl", f'{{"name": "兼六園", {rest}}}\n'), kind="gazetteer")
    assert [(one.name, one.lat) for one in project.names()] == [("兼六園", 36.5)]


def test_a_folder_is_taken_whole_but_for_its_empty_files(project):
    for folder in ("logs", "mixed"):
        Path(folder).mkdir()
    write("logs/q.log", "")
    write("logs/q.log.1", "金沢 ホテル\n")
    assert [one.source.size for one in project.ingest("logs", kind="queries")] == [1]
    write("mixed/none.csv", "name,lat,lon\n")
    write("mixed/licensed_hotels.csv", "name,lat,lon\n金沢白鳥路ホテル,36.5,136.6\n")
    write("mixed/posts.csv", "text\n今日は兼六園に行きました。\n")
    assert [one.source.name for one in project.ingest("mixed")] == ["licensed_hotels.csv", "posts.csv"]
