import bz2
import gzip
import json
import lzma
import zipfile
from pathlib import Path

import openpyxl
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet
from support import by_name, cli, entries_of, write

from placedict import InputError, PlacedictError, Project
from placedict.files import text_files as files
from placedict.records import IngestOptions

HEADER = ["名称", "読み", "別名", "緯度", "経度"]
ROWS = [
    ["兼六園", "ケンロクエン", "", 36.562, 136.663],
    ["さいたまスーパーアリーナ", "サイタマスーパーアリーナ", "たまアリ", 35.895, 139.631],
]
CSV = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])
EXPECTED = {
    "兼六園": ("ケンロクエン", 36.562, 136.663, None),
    "さいたまスーパーアリーナ": ("サイタマスーパーアリーナ", 35.895, 139.631, None),
    "たまアリ": (None, 35.895, 139.631, "さいたまスーパーアリーナ"),
}


def summary(project):
    return {name: (one.reading, one.lat, one.lon, one.alias_of) for name, one in by_name(project).items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(project, encoding, newline):
    project.ingest(write("places.csv", CSV.replace("\n", newline), encoding))
    assert summary(project) == EXPECTED


@pytest.mark.parametrize(
    "saved",
    [
        CSV.replace(",", "\t"),
        CSV.replace(",", ";").replace(".", ","),
        "観光地一覧,,,,\n2026年4月\n\n" + CSV,
        CSV.replace("\n", "\n,,,,\n\n"),
        CSV.replace(",", " , "),
        CSV.translate({ord(digit): ord(digit) + 0xFEE0 for digit in "0123456789."}),
        CSV.replace("ケンロクエン", "ｹﾝﾛｸｴﾝ"),
        CSV.replace("ケンロクエン", "けんろくえん"),
        CSV.replace(",,", ",NULL,"),
        CSV + CSV,
        CSV + "合計,,,72.457,276.294\n",
    ],
)
def test_however_it_was_saved(project, saved):
    project.ingest(write("places.csv", saved))
    assert summary(project) == EXPECTED


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("xz", lzma.compress), ("bz2", bz2.compress)])
def test_compressed(project, suffix, compress):
    project.ingest(write(f"places.csv.{suffix}", compress(CSV.encode("cp932"))))
    assert summary(project) == EXPECTED


def test_excel(project):
    book = openpyxl.Workbook()
    book.active.append(["このブックについて"])
    sheet = book.create_sheet("一覧")
    for row in [["観光地一覧"], [], HEADER, *ROWS]:
        sheet.append(row)
    book.save("places.xlsx")
    project.ingest("places.xlsx")
    assert summary(project) == EXPECTED


def test_json_lines(project):
    project.ingest(
        write("places.jsonl", "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in ROWS))
    )
    assert summary(project) == EXPECTED


def test_openstreetmap_geojson(project):
    square = [[[135, 34], [135.002, 34], [135.002, 34.002], [135, 34.002], [135, 34]]]
    tags = {
        "name": "Hirakata Park",
        "name:ja": "ひらかたパーク",
        "alt_name": "枚方パーク;枚方遊園",
        "short_name": "ひらパー",
    }
    features = [
        {"properties": tags, "geometry": {"type": "Polygon", "coordinates": square}},
        {"properties": {"name": "生駒山上遊園地"}, "geometry": None},
        {"properties": {}, "geometry": {"type": "Point", "coordinates": [135, 34]}},
    ]
    (report,) = project.ingest(write("parks.geojson", json.dumps({"type": "FeatureCollection", "features": features})))
    names = summary(project)
    assert names["ひらパー"] == (None, 34.001, 135.001, "ひらかたパーク")
    assert names.keys() == {"ひらかたパーク", "枚方パーク", "枚方遊園", "ひらパー", "生駒山上遊園地"}
    assert "rows skipped for having no name: 1 (line 3)" in report.notes
    assert "OpenStreetMap" in report.source.credit


def test_geonlp_endings(project):
    project.ingest(write("stations.csv", "geolod_id,body,suffix,latitude,longitude\nx,二月田,駅/,31.25,130.63\n"))
    assert summary(project).keys() == {"二月田駅", "二月田"}


def test_geonames(project):
    row = [
        "1",
        "Kanazawa",
        "Kanazawa",
        'Kanadzava,"K,かなざわ,金沢,金泽',
        "36.6",
        "136.61667",
        "P",
        "PPLA",
        "JP",
        *[""] * 10,
    ]
    project.ingest(write("JP.txt", "\t".join(row) + "\n"))
    assert summary(project) == {"金沢": ("カナザワ", 36.6, 136.61667, None)}


def test_foursquare(project):
    columns = {
        "fsq_place_id": ["a", "b"],
        "name": ["兼六園", "閉店した店"],
        "latitude": [36.562, 35.0],
        "longitude": [136.663, 135.0],
        "date_closed": [None, "2020-01-01"],
    }
    parquet.write_table(pyarrow.table(columns), "places.parquet")
    project.ingest("places.parquet")
    assert summary(project) == {"兼六園": (None, 36.562, 136.663, None)}


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip"])
def test_parquet_of_several_batches_in_an_archive(project, compression):
    names = [f"第{number}公園" for number in range(2_500)]
    table = pyarrow.table({"name": pyarrow.array(names).dictionary_encode(), "住所": ["石川県金沢市"] * len(names)})
    parquet.write_table(table, "parks.parquet", compression=compression, row_group_size=700)
    with zipfile.ZipFile("parks.zip", "w") as archive:
        archive.write("parks.parquet")
    project.ingest("parks.zip")
    assert set(summary(project)) == set(names)


@pytest.mark.parametrize(("end", "problem"), [(b"", "its end is missing"), (b"PAR1", "a part cannot be read")])
def test_a_damaged_parquet_file_is_refused(project, end, problem):
    parquet.write_table(pyarrow.table({"name": ["兼六園"]}), "cut.parquet")
    Path("cut.parquet").write_bytes(Path("cut.parquet").read_bytes()[:-30] + end)
    with pytest.raises(InputError, match=f"cut.parquet.*{problem}"):
        project.ingest("cut.parquet")


def test_alias_and_chain_lists(project):
    project.ingest(
        write("aliases.tsv", "alias\tformal\n三茶\t三軒茶屋\n"),
        write("brands.tsv", "name\tbrand\n東横イン\t東横イン\n"),
    )
    names = by_name(project)
    assert names["三茶"].alias_of == "三軒茶屋"
    assert (names["東横イン"].kind, names["東横イン"].in_gazetteer, names["東横イン"].sites) == ("chain", False, 2)


def test_a_user_dictionary_can_move_over(project):
    rows = "さいアリ,1293,1293,3000,名詞,固有名詞,地域,一般,*,*,さいたまスーパーアリーナ,サイアリ,サイアリ\n"
    (report,) = project.ingest(
        write("user.csv", rows + "ぴえん,1285,1285,3000,名詞,一般,*,*,*,*,ぴえん,ピエン,ピエン\n")
    )
    assert summary(project) == {"さいアリ": ("サイアリ", 35.895, 139.631, "さいたまスーパーアリーナ")}
    assert report.notes == ("rows skipped for not being places: 1 (line 2)",)


@pytest.mark.parametrize("note", ["(運動場)", " （２階以上）", "【校庭】", " ※建設予定", "2~3階 共用廊下", "(2F)"])
def test_a_name_is_exported_without_its_note(project, note):
    (report,) = project.ingest(write("shelters.csv", f"name,lat,lon\n今川小学校{note},34.6,135.5\n"))
    bare, annotated = project.names()
    assert (bare.name, bare.lat, bare.reason, annotated.reason) == ("今川小学校", 34.6, "gazetteer", "annotated")
    assert "names also taken without their note: 1" in report.notes


@pytest.mark.parametrize("name", ["(旧)平米小学校", "マツダ(体育館)", "浅草十二階", "Zepp Haneda(TOKYO)"])
def test_not_every_bracket_is_a_note(project, name):
    project.ingest(write("places.txt", name), kind="gazetteer")
    assert list(by_name(project)) == [name]


def test_sites_are_told_apart_by_distance(project):
    rows = "渋谷駅,35.658,139.701\n渋谷駅,35.659,139.703\n大宮駅,35.906,139.624\n大宮駅,35.003,135.748\n"
    project.ingest(write("stations.csv", "name,lat,lon\n" + rows))
    assert [(one.sites, one.lat) for one in project.names()] == [(2, 35.906), (1, 35.6585)]


def test_column_options():
    write("odd.csv", "場所名,呼称,北,東\n泉公民館,パリ,48.857,2.352\n")
    said = cli("ingest", "odd.csv", "--column", "呼称", "--column", "lat=北", "--column", "lon=東").stderr
    assert "name = 呼称, lat = 北, lon = 東" in said


@pytest.mark.parametrize("content", ["ハマスタ\nららぽ\n", "name\nハマスタ\nららぽ\n"])
def test_a_bare_list_needs_its_kind(project, content):
    with pytest.raises(InputError, match="--as names"):
        project.ingest(write("list.txt", content))
    assert not project.path.exists()
    project.ingest("list.txt", kind="names")
    assert {name: one.reason for name, one in by_name(project).items()} == {"ららぽ": "waiting", "ハマスタ": "waiting"}


def test_labels_are_never_exported(project):
    project.ingest(write("labels.tsv", 'name\tlabel\n"風"の塔\t1\n大学病院\t0\n'))
    assert {name: one.reason for name, one in by_name(project).items()} == {
        '"風"の塔': "label_only",
        "大学病院": "label_only",
    }


def test_bad_coordinates_are_named_and_not_stored(project):
    rows = "兼六園,136.6,36.5\n東尋坊,936,136\n尾山神社,不明,不明\n"
    (report,) = project.ingest(write("places.csv", "name,lat,lon\n" + rows))
    assert [one.lat for one in entries_of("places.csv")] == [36.5, None, None]
    assert report.notes[1:] == (
        "coordinates taken the other way round: 1 (line 2)",
        "coordinates left out for not being degrees of latitude and longitude: 1 (line 3)",
        "coordinates left out for not being a pair of numbers: 1 (line 4)",
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'name,lat,lon\n"兼六園,36,136\n東尋坊,36,136\n', "line 2: the quoting"),
        ("a.csv", "name,lat,lon\n兼六園,金沢,36,136\n", "line 2: the row has 4 cells"),
        ("a.tsv", "name\tlabel\n兼六園\tmaybe\n", "line 2: the label"),
        ("a.jsonl", '{"name": "兼六園", "lat": 1}\n{"name": \n', "line 2: the JSON is broken"),
        ("a.csv", "name,lat,lon\n" + "長" * 201 + ",36,136\n", "line 2: the name is longer"),
        (
            "a.csv",
            ("name,lat,lon\n" + "兼六園,36,136\n" * 5_000).encode() + b"\x83\x41,1,2\n",
            "line 5002: the text is not",
        ),
        ("a.csv", "", "it is empty"),
        ("a.csv", "name,lat,lon\n", "holds nothing"),
        ("a.xlsx", "not a workbook", "damaged"),
        ("a.zip", "not an archive", "damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_changes_nothing(postal, name, content, message):
    before = postal.path.read_bytes()
    with pytest.raises(InputError, match=message) as raised:
        postal.ingest(write("good.csv", CSV), write(name, content))
    assert name in str(raised.value)
    assert raised.value.remedy
    assert postal.path.read_bytes() == before


def test_a_dry_run_changes_nothing(project):
    assert project.ingest(write("places.csv", CSV), dry_run=True)[0].source.size == 3
    assert not project.path.exists()
    project.ingest("places.csv")
    before = project.path.read_bytes()
    assert project.ingest(write("places.csv", CSV.replace("兼六園", "後楽園")), dry_run=True)[0].removed == ("兼六園",)
    assert project.path.read_bytes() == before


def test_files_of_one_name_in_two_folders_are_two_sources(project):
    project.ingest(write("a/places.csv", CSV), write("b/places.csv", CSV.replace("兼六園", "後楽園")))
    assert [source.name for source in project.status().sources] == ["places.csv", "b/places.csv"]


def test_the_encoding_can_be_stated(project):
    project.ingest(
        write("names.txt", "Café de Flore\n", "latin-1"), kind="names", options=IngestOptions(encoding="latin-1")
    )
    assert by_name(project).keys() == {"Café de Flore"}


def test_limits(project, monkeypatch):
    with pytest.raises(InputError, match="line 2: the line is longer"):
        project.ingest(write("long.txt", "短い。\n" + "a" * (files.MAX_LINE_LENGTH + 50_000)), kind="corpus")
    monkeypatch.setattr(files, "ALWAYS_ALLOWED_SIZE", 100_000)
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a\n" * 2_000_000)
    for bomb in (Path("bomb.zip"), write("bomb.gz", gzip.compress(b"a\n" * 2_000_000))):
        with pytest.raises(InputError, match="expands to more than"):
            project.ingest(bomb, kind="corpus")


PIECES = [
    "name",
    "label",
    "lat",
    "lon",
    "text",
    "query",
    "count",
    "features",
    "geometry",
    "coordinates",
    "properties",
    "三茶",
    "1",
    "1e999",
    "nan",
    "null",
    *',\t;"\n\r{}[]: \0',
    '{"name":',
    '"\\ud800"',
]


@settings(max_examples=250)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25),
    st.sampled_from(["a.csv", "a.tsv", "a.txt", "a.jsonl", "a.geojson"]),
    st.sampled_from([None, "gazetteer", "names", "labels", "corpus", "queries"]),
)
def test_any_file_is_taken_or_clearly_refused(pieces, name, kind):
    try:
        assert Project().ingest(write(name, "".join(pieces)), kind=kind, dry_run=True)[0].source.size > 0
    except PlacedictError as error:
        assert name in str(error)


def test_text_that_opens_with_two_numbers_is_not_vectors(project):
    (report,) = project.ingest(
        write("posts.txt", "2024 10\n" + "".join(f"{day}日は三茶で友達と飲んで帰りました。\n" for day in range(30)))
    )
    assert report.source.kind == "corpus"
