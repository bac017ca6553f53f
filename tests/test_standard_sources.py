"""The standard sources, with their publishers' headings and a few rows."""

import io
import json
import struct
import zipfile
from importlib.util import find_spec

import numpy as np
import pyarrow
import pytest
import shapefile
from pyarrow import parquet
from support import entries_of, require, write

from placedict import InputError
from placedict.files.tables import maps


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def brief(path, *fields):
    return [tuple(getattr(entry, field) for field in ("name", *fields)) for entry in entries_of(path)]


def collection(*features):
    features = [{"type": "Feature", "properties": one, "geometry": shape} for one, shape in features]
    return json.dumps({"type": "FeatureCollection", "features": features})


def point(lon, lat):
    return {"type": "Point", "coordinates": [lon, lat]}


TOWN_MASTER = """lg_code,machiaza_id,pref,pref_kana,county,city,city_kana,city_roma,ward,oaza_cho,oaza_cho_kana,\
oaza_cho_roma,chome,chome_kana,koaza,koaza_kana,ablt_date
271276,0003001,大阪府,オオサカフ,,大阪市,オオサカシ,Osaka-shi,北区,天神橋,テンジンバシ,Tenjinbashi,１丁目,１チョウメ,,,
271276,0003002,大阪府,オオサカフ,,大阪市,オオサカシ,Osaka-shi,北区,天神橋,テンジンバシ,Tenjinbashi,２丁目,２チョウメ,,,
133051,0001000,東京都,トウキョウト,西多摩郡,日の出町,ヒノデマチ,Hinode-machi,,大字平井,オオアザヒライ,Hirai,,,,,
133051,0009000,東京都,トウキョウト,西多摩郡,日の出町,ヒノデマチ,Hinode-machi,,旧町,キュウマチ,Kyumachi,,,,,2020-01-01
"""
TOWN_POSITIONS = """lg_code,machiaza_id,rsdt_addr_flg,rep_lon,rep_lat,rep_srid
271276,0003001,1,135.511,34.695,EPSG:6668
271276,0003002,1,135.513,34.697,EPSG:6668
"""


def test_the_address_registry(project):
    positions = write("abr/mt_town_pos_all.csv.zip", zipped({"pref27.csv.zip": zipped({"pref27.csv": TOWN_POSITIONS})}))
    with pytest.raises(InputError, match="ingest the folder"):
        project.ingest(positions)
    write("abr/mt_town_all.csv.zip", zipped({"mt_town_all.csv": TOWN_MASTER}))
    assert brief("abr", "reading", "area", "lat") == [
        ("天神橋", "テンジンバシ", "大阪府大阪市北区", 34.696),
        ("平井", "ヒライ", "東京都西多摩郡日の出町", None),
    ]


def test_the_registrys_municipalities_and_prefectures():
    cities = "lg_code,pref,city,city_kana,ward,ward_kana\n011002,北海道,札幌市,サッポロシ,,\n"
    cities += "11011,北海道,札幌市,サッポロシ,中央区,チュウオウク\n"
    assert brief(write("mt_city.csv", cities), "reading", "key") == [
        ("札幌市", "サッポロシ", "jp:01100"),
        ("札幌市中央区", "サッポロシチュウオウク", "jp:01101"),
        ("中央区", "チュウオウク", "jp:01101"),
    ]
    assert brief(write("mt_pref.csv", "lg_code,pref,pref_kana\n170003,石川県,イシカワケン\n"), "key") == [
        ("石川県", "jp:17")
    ]


@pytest.mark.parametrize(
    "content",
    [
        "都道府県コード,都道府県名,市区町村コード,市区町村名,大字町丁目コード,大字町丁目名,緯度,経度,原典資料コード,大字・字・丁目区分コード\n"
        "17,石川県,17201,金沢市,172010002001,香林坊一丁目,36.561,136.654,0,3\n"
        "17,石川県,17201,金沢市,172010002002,香林坊二丁目,36.563,136.654,0,3\n",
        "都道府県名,市区町村名,大字・丁目名,小字・通称名,街区符号・地番,座標系番号,Ｘ座標,Ｙ座標,緯度,経度,住居表示フラグ\n"
        "石川県,金沢市,香林坊一丁目,,1,7,62345.6,-45123.4,36.561,136.654,1\n"
        "石川県,金沢市,香林坊一丁目,,2,7,62345.6,-45123.4,36.563,136.654,1\n",
        "都道府県コード,都道府県名,都道府県名カナ,市区町村コード,市区町村名,市区町村名カナ,大字町丁目名,大字町丁目名カナ,"
        "大字町丁目名ローマ字,小字・通称名,緯度,経度\n"
        "17,石川県,イシカワケン,17201,金沢市,カナザワシ,香林坊一丁目,コウリンボウ 1,KORIMBO 1,,36.562,136.654\n",
    ],
    ids=["位置参照情報", "its blocks", "Geolonia"],
)
def test_towns_and_not_their_cities(content):
    members = {"17000/17_2023.csv": content.encode("cp932"), "17000/md_17.xml": "<?xml?><a/>", "17000/a.html": "<html>"}
    (entry,) = entries_of(write("towns.zip", zipped(members)))
    assert (entry.name, entry.kind, entry.area, entry.lat) == ("香林坊", "town", "石川県金沢市", 36.562)
    assert entry.reading == ("コウリンボウ" if "カナ" in content else None)


@pytest.mark.parametrize(
    "document",
    [
        [{"town": "三小牛町", "koaza": "", "lat": 36.52, "lng": 136.67}],
        {
            "meta": {"updated": 1},
            "data": [{"machiaza_id": "0001000", "oaza_cho": "三小牛町", "point": [136.67, 36.52]}],
        },
    ],
)
def test_geolonias_api(document):
    assert brief(write("金沢市.json", json.dumps(document)), "lat") == [("三小牛町", 36.52)]


def shapes(stem, fields, rows, encoding):
    files = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(encoding=encoding, **files) as writer:
        for field in fields:
            writer.field(field, "C", 80)
        for *values, lon, lat in rows:
            writer.point(lon, lat)
            writer.record(*values)
    return {f"{stem}.{ending}": file.getvalue() for ending, file in files.items()}


def test_the_railway_data_gives_each_station_once():
    fields, row = ["N02_001", "N02_003", "N02_004", "N02_005"], ["11", "七尾線", "西日本旅客鉄道", "羽咋"]
    members = {
        "KS-META.xml": "<a/>",
        "UTF-8/Station.geojson": collection((dict(zip(fields, row, strict=True)), point(136.78, 36.89))),
    }
    for folder, encoding in (("Shift-JIS", "cp932"), ("UTF-8", "utf-8")):
        members |= shapes(f"{folder}/Station", fields, [[*row, 136.78, 36.89]], encoding)
        members |= shapes(f"{folder}/RailroadSection", fields[:3], [[*row[:3], 136.7, 36.8]], encoding)
    assert brief(write("N02.zip", zipped(members)), "kind", "lat") == [("羽咋", "station", 36.89)]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_a_shapefile_with_numbered_columns(project, encoding):
    rows = [
        ["17201", "16001", "金沢市立泉小学校", "金沢市弥生1-26-1", 136.64, 36.55],
        ["17202", "16001", "七尾市立小丸山小学校", "七尾市小島町3", 136.96, 37.04],
    ]
    for name, content in shapes("P29", ["P29_001", "P29_003", "P29_004", "P29_005"], rows, encoding).items():
        write(name, content)
    assert brief("P29.shp", "area", "lon", "lat") == [tuple(row[2:]) for row in rows]
    project.ingest("P29.shp")
    write("P29.dbf", shapes("a", ["名称"], [["兼六園", 0, 0], ["尾山神社", 0, 0]], encoding)["a.dbf"])
    assert project.ingest("P29.shp")[0].added == ("兼六園", "尾山神社")


def test_a_municipality_is_at_its_largest_shape():
    names = {"N03_001": "石川県", "N03_002": None, "N03_003": None, "N03_004": "輪島市", "N03_007": "17204"}
    islet, land = [[136.9, 37.8], [137, 37.8], [137, 37.9]], [[136.8, 37.3], [137, 37.3], [137, 37.4], [136.8, 37.4]]
    features = [(names, {"type": "Polygon", "coordinates": [ring]}) for ring in (islet, land)]
    assert brief(write("N03.geojson", collection(*features)), "lat", "key") == [("輪島市", 37.35, "jp:17204")]


@pytest.mark.parametrize(
    "translations",
    [
        "trans_id,lang,translation\n香林坊,ja-Hrkt,こうりんぼう\n香林坊,en,Korinbo\n",
        "table_name,field_name,language,translation,record_id\nstops,stop_name,ja-Hrkt,こうりんぼう,1\n",
    ],
)
def test_gtfs(translations):
    stops = "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station\n"
    stops += "1,香林坊,36.562,136.653,1,\n1_A,香林坊,36.5621,136.6531,0,1\n2,武蔵ヶ辻,36.571,136.655,,\n"
    members = {
        "agency.txt": "agency_id,agency_name\n1,見本バス\n",
        "routes.txt": "route_id,route_long_name\n1,香林坊線\n",
    }
    feed = write("gtfs.zip", zipped(members | {"stops.txt": stops, "translations.txt": translations}))
    assert brief(feed, "reading", "lat") == [("香林坊", "コウリンボウ", 36.562), ("武蔵ヶ辻", None, 36.571)]


def test_geonames_gives_japanese_names_only():
    others = ",".join(f"Name{number}" for number in range(30))
    row = [
        "1849814",
        "Toyota",
        "Toyota",
        f"{others},丰田市,豐田市,豊田市,とよたし,도요타",
        "35.08",
        "137.15",
        "P",
        "PPL",
        "JP",
        "",
        "01",
    ]
    archive = write("JP.zip", zipped({"readme.txt": "Readme", "JP.txt": "\t".join(row + [""] * 8) + "\n"}))
    assert brief(archive, "reading", "area", "key") == [("豊田市", "トヨタシ", "愛知県", "geonames:1849814")]


ITEM, WHERE = "http://www.wikidata.org/entity/Q1", "Point(136.6625 36.5621)"
BINDING = {"item": ITEM, "itemLabel": "兼六園", "coord": WHERE}
SPARQL = {
    "head": {"vars": list(BINDING)},
    "results": {"bindings": [{key: {"type": "literal", "value": value} for key, value in BINDING.items()}]},
}
OVERTURE = {"id": "08f2", "names": {"primary": "兼六園"}, "addresses": [{"locality": "金沢市", "region": "17"}]}
CORNERS = [{"lat": 36.5620, "lon": 136.6624}, {"lat": 36.5622, "lon": 136.6626}]
WAY = {"type": "way", "id": 7, "tags": {"name": "兼六園"}}
KML = """<?xml version="1.0" encoding="{}"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>地図</name>
<Folder><name>庭園</name><Placemark><name>兼六園</name><description><![CDATA[<b>有名な庭です。</b>]]></description>
<Point><coordinates>136.6625,36.5621,0</coordinates></Point></Placemark></Folder></Document></kml>"""
TOPOLOGY = {
    "type": "Topology",
    "transform": {"scale": [0.0001, 0.0001], "translate": [136, 36]},
    "arcs": [[[6624, 5620], [2, 2]]],
    "objects": {
        "a": {
            "type": "GeometryCollection",
            "geometries": [{"type": "LineString", "arcs": [0], "properties": {"名称": "兼六園"}}],
        }
    },
}


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        (
            "query.csv",
            f"item,itemLabel,typeLabel,coord\n{ITEM},兼六園,庭園,{WHERE}\n{ITEM}2,Q12,庭園,{WHERE}\n",
            "wikidata:Q1",
        ),
        (
            "query.tsv",
            f'?item\t?itemLabel\t?coord\n<{ITEM}>\t"兼六園"@ja\t"{WHERE}"^^<http://a/wktLiteral>\n',
            "wikidata:Q1",
        ),
        ("query.json", json.dumps([BINDING]), "wikidata:Q1"),
        ("query.json", json.dumps(SPARQL), "wikidata:Q1"),
        ("overture.geojson", collection((OVERTURE, point(136.6625, 36.5621))), "08f2"),
        ("osm.json", json.dumps({"elements": [WAY | {"geometry": CORNERS}]}), "osm:way/7"),
        (
            "osm.json",
            json.dumps({"elements": [WAY | {"type": "relation", "members": [{"geometry": CORNERS}]}]}),
            "osm:relation/7",
        ),
        (
            "osm.json",
            json.dumps(
                {
                    "elements": [
                        WAY | {"nodes": [0, 1]},
                        *({"type": "node", "id": n} | at for n, at in enumerate(CORNERS)),
                    ]
                }
            ),
            "osm:way/7",
        ),
        ("osm.geojson", collection(({"@id": "node/7", "name": "兼六園"}, point(136.6625, 36.5621))), "osm:node/7"),
        ("a.kml", KML.format("UTF-8"), None),
        ("a.kml", KML.format("Shift_JIS").encode("cp932"), None),
        ("a.kmz", zipped({"doc.kml": KML.format("UTF-8"), "images/a.png": b"\x89PNG\0"}), None),
        ("a.gpx", '<gpx version="1.1"><wpt lat="36.5621" lon="136.6625"><name>兼六園</name></wpt></gpx>', None),
        ("a.json", json.dumps(TOPOLOGY), None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_maps_and_queries(name, content, key):
    assert brief(write(name, content), "lat", "lon", "key") == [("兼六園", 36.5621, 136.6625, key)]


WKB = struct.pack("<BIdd", 1, 1, 136.6625, 36.5621)


def test_overtures_parquet():
    common = pyarrow.map_(pyarrow.string(), pyarrow.string())
    kind = pyarrow.struct([("primary", pyarrow.string()), ("common", common)])
    names = pyarrow.array([{"primary": "Kenrokuen", "common": [("ja", "兼六園")]}], kind)
    parquet.write_table(
        pyarrow.table({"geometry": [WKB], "names": names, "addresses": [OVERTURE["addresses"]]}), "a.parquet"
    )
    assert brief("a.parquet", "area", "lat") == [("兼六園", "石川県金沢市", 36.5621)]


def test_a_geopackage(monkeypatch):
    require(find_spec("pyogrio"), "the gis extra")
    from pyogrio import raw

    raw.write(
        "a.gpkg",
        np.array([WKB], object),
        [np.array(["兼六園"], object)],
        ["名称"],
        geometry_type="Point",
        crs="EPSG:6668",
    )
    assert brief("a.gpkg", "lat") == [("兼六園", 36.5621)]
    monkeypatch.setattr(maps, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=r"\[gis\]"):
        entries_of("a.gpkg")


def test_the_romaji_postal_file():
    rows = [("0600000", "以下に掲載がない場合"), ("0640951", "宮の森　一条"), ("0600042", "大通西（１～１９丁目）")]
    content = "".join(
        f'"{code}","北海道","札幌市　中央区","{town}","HOKKAIDO","SAPPORO SHI CHUO KU","A"\n' for code, town in rows
    )
    found = brief(write("KEN_ALL_ROME.zip", zipped({"KEN_ALL_ROME.CSV": content.encode("cp932")})), "key")
    assert dict(found) == {"北海道": "jp:01"} | dict.fromkeys(
        ("札幌市中央区", "札幌市", "中央区", "宮の森一条", "大通西")
    )


@pytest.mark.parametrize(
    "content",
    [
        "# 見本\n金沢城公園,金沢 城 公園,カナザワ ジョウ コウエン,カスタム名詞\n"
        "見本太郎,見本太郎,ミホンタロウ,カスタム人名\n",
        "金沢城公園,カスタム名詞,カナザワジョウコウエン\n山田太郎,カスタム名詞,ヤマダタロウ\n野菜,カスタム名詞,ヤサイ\n",
        "!Microsoft IME Dictionary Tool\nかなざわじょうこうえん\t金沢城公園\t地名その他\t\n"
        "やまだ\t山田\t姓\nぴえん\tぴえん\t名詞\n",
        "見本語,5146,5146,3000,見本語,名詞,普通名詞,一般,*,*,*,ミホンゴ,見本語,*,A,*,*,*,*\n"
        "金沢城公園,4792,4792,3000,金沢城公園,名詞,固有名詞,地名,一般,*,*,カナザワジョウコウエン,金沢城公園,*,A,*,*,*,*\n",
        "金沢城公園,,,1000,名詞,固有名詞,地域,一般,*,*,金沢城公園,カナザワジョウコウエン,カナザワジョーコーエン,自作\n",
        "IndexForm,POS1,POS2,POS3,Reading_Form\n金沢城公園,名詞,固有名詞,地名,カナザワジョウコウエン\n"
        "見本語,名詞,普通名詞,一般,ミホンゴ\n",
    ],
    ids=["Kuromoji", "Janome and Lindera", "IME", "Sudachi", "IPAdic", "Sudachi with a header"],
)
def test_dictionaries_give_their_places(content):
    assert brief(write("words.txt", content, "utf-16"), "reading") == [("金沢城公園", "カナザワジョウコウエン")]


def test_geonlp_reads_the_ending_too():
    content = (
        "entry_id,body,body_kana,suffix,suffix_kana,latitude,longitude\n17,石川,イシカワ,県/,ケン/,36.594,136.625\n"
    )
    assert brief(write("a.csv", content), "reading") == [("石川県", "イシカワケン"), ("石川", "イシカワ")]
