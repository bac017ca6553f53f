"""Exports in the programs that people have, loaded with the lines that the export prints."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import solr
from support import ROOT, cli, exported_rows, require, shell, write

GINZA = os.environ.get("GINZA_PYTHON")
IPADIC_SOURCE, INDEXER = Path("/usr/share/mecab/dic/ipadic"), "/usr/lib/mecab/mecab-dict-index"
NAMES = ["東京駅", "金沢21世紀美術館", "京都市中京区", "横浜赤レンガ倉庫", "ユニバ", "京都", "三小牛町"]
ALIASES = {
    "三茶": "三軒茶屋",
    "ムサコ": "武蔵小杉駅",
    "さいアリ": "さいたまスーパーアリーナ",
    "関空": "関西国際空港",
    "USJ": "ユニバーサル・スタジオ・ジャパン",
    "お台場": "台場公園",
    "金沢ぽらぽ": "金沢港",
}


@pytest.fixture
def accepted(project):
    for name in NAMES:
        project.decide(name, "place")
    for alias, formal in ALIASES.items():
        project.decide(alias, "place", alias_of=formal)
    return project


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_solr(accepted):
    require(solr.PROGRAM, "Solr, named by SOLR")
    others = ["三軒茶屋駅", "武蔵小杉", "ユニバーサルデザイン", "東京都", "東京駅前"]
    places = [*NAMES, *ALIASES, *ALIASES.values(), *others]
    with solr.solr_core("solr") as core:
        core.load(accepted.export("out dir", format="kuromoji").usage)
        core.index([f"昨日は{place}に行った" for place in places])

        def found(query, field="ours_places"):
            return {places[at] for at in core.hits(field, query)}

        for query in ("東京", "金沢", "中京区", "倉庫", "ユニバーサル", "京都", "駅前"):
            assert found(query) == found(query, "plain_txt_ja") != set(), query
        assert [place for place in places if place in found(place, "plain_txt_ja") - found(place)] == []
        assert found("三茶") == {"三茶", "三軒茶屋", "三軒茶屋駅"}
        assert found("ムサコ") == {"ムサコ", "武蔵小杉", "武蔵小杉駅"}
        for alias in ("さいアリ", "関空", "USJ", "金沢ぽらぽ"):
            assert ALIASES[alias] in found(alias)
            assert alias in found(ALIASES[alias])


def test_the_line_for_elasticsearch_sends_settings_that_name_its_files(accepted):
    """To a stand-in, which shows what is sent but not what the real one makes of it."""
    require(shutil.which("curl"), "curl")
    received = {}

    class Recorder(BaseHTTPRequestHandler):
        def do_PUT(self):
            received[self.path] = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

    line = accepted.export("out", format="kuromoji").usage.splitlines()[1]
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        settings = {"CONFIG": "config", "URL": f"http://127.0.0.1:{server.server_port}/posts", "no_proxy": "127.0.0.1"}
        shell(line, env=os.environ | settings)
    analysis, field = received["/posts"]["settings"]["analysis"], received["/posts"]["mappings"]["properties"]["text"]
    assert {field["analyzer"], field["search_analyzer"]} == set(analysis["analyzer"])
    assert "金沢21世紀美術館,金沢 21 世紀 " in Path(
        "config", analysis["tokenizer"]["places"]["user_dictionary"]
    ).read_text("utf-8")
    assert "三軒茶屋, 三茶" in Path("config", analysis["filter"]["place_synonyms"]["synonyms_path"]).read_text("utf-8")


_COMPARE_SUDACHI = """
import sys, sudachipy
plain, ours = (sudachipy.Dictionary(config=sudachipy.Config(**config)) for config in ({}, CONFIG))
plain, ours = ((one.tokenizer if hasattr(one, "tokenizer") else one.create)() for one in (plain, ours))
def words(tokenizer, text, mode):
    return [(one.surface(), one.reading_form(), one.synonym_group_ids()) for one in tokenizer.tokenize(text, mode)]
for name in ("横浜赤レンガ倉庫", "USJ", "関空", "金沢21世紀美術館"):
    for mode in "AB":
        assert words(ours, name + "に行く", mode) == words(plain, name + "に行く", mode), (name, mode)
    assert ours.tokenize(name + "に行く")[0].surface() == name
assert words(ours, "関空", "C")[0][2] and ours.tokenize("関空に行く")[0].normalized_form() == "関西国際空港"
"""


def compare_sudachi(python, config):
    run(python, "-c", _COMPARE_SUDACHI.replace("CONFIG", repr(config)))


def test_sudachi_keeps_its_splits_readings_and_synonym_groups(accepted):
    usage = accepted.export("out", format="sudachi").usage.splitlines()
    compare_sudachi(sys.executable, {"user": json.loads(f"{{{usage[1].partition(': ')[2]}}}")["userDict"]})
    synonyms = exported_rows("out", "synonyms.txt")
    assert {len(row) for row in synonyms} == {11}
    assert len({row[0] for row in synonyms if row[8] in ("三茶", "三軒茶屋")}) == 1
    if GINZA:
        environment = os.environ | {"PATH": f"{Path(GINZA).parent}{os.pathsep}{os.environ['PATH']}"}
        shell(usage[-1].removeprefix("# "), env=environment)
        compare_sudachi(GINZA, {"user": [str(Path("out/rebuilt.dic").absolute())]})


def test_placedict_builds_with_the_sudachi_that_ginza_pins(accepted):
    require(GINZA, "GiNZA, whose Python is named by GINZA_PYTHON")
    packages = Path(run(GINZA, "-c", "import sudachipy; print(sudachipy.__path__[0])", text=True).strip()).parent
    Path("older").mkdir()
    for package in ("sudachipy", "sudachidict_core"):
        Path("older", package).symlink_to(packages / package)
    cli("export", "out", "--format", "sudachi", env=os.environ | {"PYTHONPATH": f"older{os.pathsep}{ROOT}"})
    compare_sudachi(GINZA, {"user": [str(Path("out/user.dic").absolute())]})


@pytest.mark.parametrize("pipeline", ["blank", "ja_ginza"])
def test_spacy(postal, accepted, pipeline):
    require(GINZA or pipeline == "blank", "GiNZA, whose Python is named by GINZA_PYTHON")
    for name in ("大物町", "みどり台", "水車町"):
        accepted.decide(name, "place")
    usage, script = accepted.export("out", format="spacy").usage, ROOT / "tests" / "benchmarks" / "spacy_patterns.py"
    printed = run(
        sys.executable if pipeline == "blank" else GINZA, script, "out/patterns.jsonl", usage, pipeline, text=True
    )
    fired, _, total = printed.split()[:3]
    assert int(fired) >= 0.98 * int(total) > 50, printed


def test_tables(accepted):
    import geopandas
    import pandas

    for export_format in ("csv", "jsonl", "geojson"):
        table = eval(accepted.export("out", format=export_format).usage, {"pandas": pandas, "geopandas": geopandas})
        assert set(table["name"]) == {*NAMES, *ALIASES}


@pytest.mark.parametrize(("charset", "encoding"), [("euc-jp", "euc_jp"), ("shift-jis", "cp932")])
def test_ipadic_as_people_have_it_installed(accepted, charset, encoding):
    require(IPADIC_SOURCE.exists() and shutil.which("mecab"), "Debian's mecab and mecab-ipadic")
    write("ipadic/dicrc", (IPADIC_SOURCE / "dicrc").read_bytes())
    run(INDEXER, "-d", IPADIC_SOURCE, "-o", "ipadic", "-f", "euc-jp", "-t", charset)
    accepted.decide("𠮷野ヶ丘公園", "place")
    usage = accepted.export("out", format="ipadic", dicdir="ipadic").usage
    parsed = run("bash", "-ec", f"{usage} -r /dev/null", input="三茶で飲む\n".encode(encoding)).decode(encoding)
    assert parsed.startswith("三茶\t名詞,固有名詞,地域,一般,*,*,三軒茶屋,")
    assert f"𠮷野ヶ丘公園\tit has a character that {encoding} lacks" in Path("out/report.txt").read_text("utf-8")
    converted = write("converted.csv", Path("out/user.csv").read_text("utf-8"), encoding)
    assert accepted.lint("out", dicdir="ipadic") == accepted.lint(converted, dicdir="ipadic") == []
