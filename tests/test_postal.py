import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import POSTAL, by_name, write

from placedict import InputError, Project, SourceKind
from placedict.ingest.standalone import read_entries

KEN_ALL = (POSTAL / "ken_all.csv").read_text(encoding="cp932")


def entries(path):
    return read_entries(path, SourceKind.GAZETTEER)


@pytest.mark.parametrize(
    ("name", "reading", "kind", "area"),
    [
        ("大桑町", "オオクワマチ", "town", "石川県金沢市"),
        ("三小牛町", "ミツコウジマチ", "town", "石川県金沢市"),
        ("笹屋町", "ササヤチョウ", "town", "京都府京都市中京区"),
        ("一円", "イチエン", "town", "滋賀県犬上郡多賀町"),
        ("阿倍野筋", "アベノスジ", "town", "大阪府大阪市阿倍野区"),
        ("あべのハルカス", "アベノハルカス", "building", "大阪府大阪市阿倍野区阿倍野筋"),
        ("穴明", "アナアケ", "town", "岩手県和賀郡西和賀町"),
        ("湯田", "ユダ", "town", "岩手県和賀郡西和賀町"),
        ("奥井道", "オクイミチ", "town", "愛知県新城市"),
        ("石川県", "イシカワケン", "prefecture", None),
        ("犬上郡多賀町", "イヌカミグンタガチョウ", "city", "滋賀県"),
        ("犬上郡", "イヌカミグン", "district", "滋賀県"),
        ("多賀町", "タガチョウ", "city", "滋賀県犬上郡"),
        ("京都市", "キョウトシ", "city", "京都府"),
        ("中京区", "ナカギョウク", "ward", "京都府京都市"),
        ("大和郡山市", "ヤマトコオリヤマシ", "city", "奈良県"),
        ("余市郡", "ヨイチグン", "district", "北海道"),
        ("余市町", "ヨイチチョウ", "city", "北海道余市郡"),
        ("北群馬郡", "キタグンマグン", "district", "群馬県"),
        ("安佐南区", "アサミナミク", "ward", "広島県広島市"),
        ("北九州市", "キタキュウシュウシ", "city", "福岡県"),
        ("三宅村", "ミヤケムラ", "city", "東京都三宅島"),
        ("御蔵島村", "ミクラジマムラ", "city", "東京都"),
        ("境町", "サカイマチ", "city", "茨城県猿島郡"),
    ],
)
def test_each_is_one_entry(name, reading, kind, area):
    found = [entry for entry in entries(POSTAL / "ken_all.csv") if entry.name == name]
    assert [(entry.reading, entry.kind, entry.area) for entry in found] == [(reading, kind, area)]


def test_no_fragment_becomes_a_name():
    names = {entry.name for entry in entries(POSTAL / "ken_all.csv")}
    assert not [
        name for name in names if any(mark in name for mark in ("場合", "地割", "階", "(", ")", "、", "村一円"))
    ]
    assert not names & {"大和郡", "余市", "山市"}


def test_the_editions_agree():
    assert entries(POSTAL / "ken_all.csv") == entries(POSTAL / "utf_ken_all.csv")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_saved_by_a_spreadsheet(delimiter):
    saved = io.StringIO()
    rows = ([cell.strip().lstrip("0") or "0" for cell in row] for row in csv.reader(KEN_ALL.splitlines()))
    csv.writer(saved, delimiter=delimiter).writerows([["郵便番号"], *rows, [""] * 15])
    assert entries(write("saved.csv", saved.getvalue(), "utf-8-sig")) == entries(POSTAL / "ken_all.csv")


def test_zipped():
    with zipfile.ZipFile("ken_all.zip", "w") as archive:
        archive.write(POSTAL / "ken_all.csv", "KEN_ALL.CSV")
        archive.writestr("__MACOSX/._KEN_ALL.CSV", b"\0\5")
    assert Project().ingest("ken_all.zip")[0].source.size == len(entries(POSTAL / "ken_all.csv"))


def test_offices_are_candidates(project):
    project.ingest(POSTAL / "jigyosyo.csv")
    names = by_name(project)
    assert not any(record.in_gazetteer or record.profiles for record in names.values())
    # The file writes small kana large.
    assert names["須坂市学校給食センター"].reading == "スザカシガッコウキュウショクセンター"
    assert "株式会社シグマ" in names


def test_an_unchanged_file_is_a_no_op(postal):
    before = postal.path.read_bytes()
    assert postal.ingest(POSTAL / "ken_all.csv")[0].unchanged
    assert postal.path.read_bytes() == before


def test_next_months_edition_replaces_this_one_and_keeps_decisions(postal):
    postal.decide("法島町", "place")
    postal.decide("香林坊", "reject")
    edition = KEN_ALL.replace("法島町", "新法島町").replace("飛田給", "西飛田給")
    (report,) = postal.ingest(write("2027-02.csv", edition, "cp932"))
    assert (report.replaced, set(report.added), set(report.removed)) == (
        ("ken_all.csv",),
        {"新法島町", "西飛田給"},
        {"法島町", "飛田給"},
    )
    names = by_name(postal)
    assert "飛田給" not in names
    assert (names["法島町"].decision, names["法島町"].in_gazetteer) == ("place", False)
    assert names["香林坊"].decision == "reject"


def test_another_prefecture_is_not_a_new_edition(project):
    for prefecture in ("石川県", "京都府"):
        lines = (line for line in KEN_ALL.splitlines() if prefecture in line)
        assert not project.ingest(write(f"{prefecture}.csv", "\n".join(lines)))[0].replaced
    assert {"三小牛町", "笹屋町"} <= by_name(project).keys()


def test_a_list_of_deletions_is_refused(project):
    with pytest.raises(InputError, match="line 1: the row is an abolished"):
        project.ingest(write("DEL.CSV", KEN_ALL.replace(",0,0\n", ",2,6\n")))


@settings(max_examples=60)
@given(st.integers(0, len(KEN_ALL)), st.integers(0, 40), st.text('",\n（）、0町', max_size=3))
def test_a_mangled_file_is_read_or_refused_by_line(start, length, inserted):
    try:
        found = entries(write("mangled.csv", KEN_ALL[:start] + inserted + KEN_ALL[start + length :]))
    except InputError as error:
        assert error.line
    else:
        assert all(entry.name == entry.name.strip() != "" for entry in found)


@settings(max_examples=40)
@given(st.lists(st.text("上下新字アイ、", min_size=1, max_size=9), min_size=1, max_size=5))
def test_a_note_may_run_over_any_number_of_rows(pieces):
    cells = [*pieces]
    cells[0] = "大桑町（" + cells[0]
    cells[-1] += "）"
    row = "17201,921,9218046,ｲｼｶﾜｹﾝ,ｶﾅｻﾞﾜｼ,{},石川県,金沢市,{},0,0,0,0,0,0\n"
    text = "".join(row.format("ｵｵｸﾜﾏﾁ", cell) for cell in cells) + row.format("ﾐﾂｺｳｼﾞﾏﾁ", "三小牛町")
    assert [entry.name for entry in entries(write("note.csv", text)) if entry.kind == "town"] == ["大桑町", "三小牛町"]
