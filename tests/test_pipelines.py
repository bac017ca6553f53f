"""Tagging in pipes, tables, data frames, spaCy and Dask."""

import csv
import io
import json
import pickle
import re
import shlex
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pyarrow
import pytest
from support import ROOT, SAMPLES, cli, require, write

import placedict
from placedict.records import DiscoverSettings

TEXT, OTHER = "昨日は兼六園に行った。", "東京タワーに登った。"
TABLE = f'id,コメント,点\n7,"{TEXT}\n{OTHER}",-1\n8,,=1+1\n9,{TEXT},=1+1\n'


def names(tagged):
    return [[span.name for span in one.spans] for one in tagged]


def python(code):
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_table_keeps_its_rows_as_json():
    rows = [json.loads(line) for line in cli("tag", write("a.csv", TABLE, "cp932"), "--json").stdout.splitlines()]
    assert [(row["id"], row["点"], row["text"], len(row["spans"])) for row in rows] == [
        ("7", "-1", f"{TEXT}\n{OTHER}", 2),
        ("8", "=1+1", "", 0),
        ("9", "=1+1", TEXT, 1),
    ]


def test_a_table_gives_a_csv_row_for_each_mention():
    printed = cli("tag", write("a.csv", TABLE)).stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [(row["line"], row["id"], row["点"], row["name"], row["prefecture"]) for row in rows] == [
        ("2", "7", "-1", "兼六園", "石川県"),
        ("2", "7", "-1", "東京タワー", "東京都"),
        ("5", "9", "'=1+1", "兼六園", "石川県"),
    ]
    assert (rows[0]["text"], rows[0]["place_id"]) == (f"{TEXT}\n{OTHER}", "石川県金沢市/兼六園")
    assert cli("tag", "--column", "text=コメント", input=TABLE).stdout == printed


def test_out_replaces_only_what_tag_wrote():
    content = "id,text\n1,昨日は三茶で飲んだ。\n"
    write("a.csv", content)
    assert cli("tag", "--text", "雨", "--out", "b.csv").stdout == ""
    cli("tag", "a.csv", "--out", "b.csv")
    assert Path("b.csv").read_bytes() == b"\xef\xbb\xbf" + cli("tag", "a.csv").stdout.replace("\n", "\r\n").encode()
    assert "Nothing was written" in cli("tag", "a.csv", "--out", "a.csv", status=1).stderr
    assert Path("a.csv").read_bytes().decode() == content


def test_no_column_is_lost_to_one_of_ours():
    printed = cli("tag", write("a.csv", f"name,line,本文\n山田,A,{TEXT}\n"), "--column", "text=本文").stdout
    (row,) = csv.DictReader(io.StringIO(printed))
    assert [row[key] for key in ("name", "place_name", "line", "row_line")] == ["山田", "兼六園", "2", "A"]


def test_a_table_is_never_taken_as_lines():
    said = cli("tag", write("a.csv", "番号,行き先,帰り道\n1,兼六園,金沢駅\n2,金沢城,香林坊\n"), status=1).stderr
    advice = re.search(r"^  (--.*?)  \(", said, re.MULTILINE)[1]
    assert cli("tag", "a.csv", *shlex.split(advice)).stdout.startswith("line,番号,")


def test_a_text_files_first_line_is_no_heading():
    assert cli("tag", write("a.txt", f"本文\n\n{TEXT}\n")).stdout == "本文\n\n昨日は[兼六園]に行った。\n"


def test_all_cores_keep_the_order_and_the_parent_loads_no_model():
    lines = [f"{number}: {TEXT}" if number % 7 == 0 else "楽しかった。" * (number % 2) for number in range(6_500)]
    write("posts.txt", "\n".join(lines) + "\n")
    printed = python(
        "import sys; from placedict.cli import application; from placedict.runtime import parallel\n"
        "parallel.CORES = 2\n"
        "application()(['tag', 'posts.txt', '--json'], standalone_mode=False); assert 'onnxruntime' not in sys.modules"
    )
    rows = [json.loads(line) for line in printed.splitlines()]
    assert [(row["text"], len(row["spans"])) for row in rows] == [(line, TEXT in line) for line in lines]
    piped = csv.DictReader(io.StringIO(cli("tag", "--csv", input="\n".join(lines)).stdout))
    assert [int(row["line"]) for row in piped] == list(range(1, 6_501, 7))


def test_a_pipe_is_answered_before_it_ends():
    command = [sys.executable, "-m", "placedict", "tag"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for lines in (1, 500, 1):
            process.stdin.write(f"{TEXT}\n" * lines)
            process.stdin.flush()
            assert {process.stdout.readline() for _ in range(lines)} == {"昨日は[兼六園]に行った。\n"}


def test_the_command_does_not_wait_for_pandas():
    require(find_spec("pandas"), "pandas")
    at_exit = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    loaded = python(f"{at_exit}; sys.argv[1:] = ['tag', '--text', {TEXT!a}]; import placedict.__main__").split()
    assert ("sqlite_utils" in loaded, "pandas" in loaded) == (True, False)


@pytest.mark.parametrize("first", ["import placedict.tag.tagger", "from placedict import tag"])
def test_tag_is_a_function_whatever_was_imported_first(first):
    code = f"{first}\nimport placedict, placedict.tag.mentions\nprint(ascii(placedict.tag({TEXT!a}).spans[0].name))"
    assert python(code).strip() == ascii("兼六園")


def test_a_string_is_one_text_and_a_gap_is_an_empty_one(project):
    assert names([placedict.tag(TEXT), placedict.tag(None), placedict.tag(float("nan"))]) == [["兼六園"], [], []]
    for texts in ([TEXT, None], iter((TEXT, float("nan"))), pyarrow.array([TEXT, None])):
        assert names(placedict.tag(texts)) == [["兼六園"], []]
    tagger = project.tagger()
    for tagged in (project.tag(TEXT), tagger.tag_all(TEXT), tagger.stream(TEXT), tagger.stream([TEXT])):
        assert names(tagged) == [["兼六園"]]
    assert placedict.count(TEXT, "春").counts().groups == (("春", 1, 1, 1),)
    assert DiscoverSettings(seeds="金沢").seeds == ("金沢",)
    write("user.csv", "京都,4792,4792,-9000,名詞,固有名詞,地名,一般" + ",*" * 22 + "\n")
    assert [change.line for change in project.diff("user.csv", "私は東京都に住む")] == [1]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_column_with_gaps(library):
    require(find_spec(library), library)
    table = __import__(library).DataFrame({"text": [TEXT, None, OTHER], "day": ["2024/1/1", "2024/2/1", None]})
    assert names(placedict.tag(table["text"])) == [["兼六園"], [], ["東京タワー"]]
    counts = placedict.count(table["text"], table["day"]).counts()
    assert (counts.by, [group.name for group in counts.groups]) == ("day", ["2024-01", ""])
    with pytest.raises(TypeError, match="one column"):
        placedict.tag(table)
    if library == "pandas":
        assert names(table["text"].astype("string").apply(placedict.tag)) == [["兼六園"], [], ["東京タワー"]]


def test_a_named_store_must_be_there():
    with pytest.raises(placedict.StoreError, match=r"typo\.db"):
        placedict.tag(TEXT, db="typo.db")


def test_a_pickled_tagger_is_small_and_loads_once(project):
    project.decide("兼六園", "reject")
    pickled = pickle.dumps(project.tagger(region="福井県"))
    tagger = pickle.loads(pickled)
    assert len(pickled) < 1_000
    assert tagger is pickle.loads(pickled)
    assert (str(tagger.region), names(tagger.tag_all([TEXT, OTHER]))) == ("福井県", [[], ["東京タワー"]])
    assert pickle.loads(pickle.dumps(placedict.tag)) is placedict.tag


@pytest.fixture
def nlp():
    require(find_spec("spacy") and find_spec("sudachipy"), "the spacy extra")
    import spacy

    import placedict.tag.spacy_component  # noqa: F401

    return spacy.blank("ja")


def test_spacy_entities_have_ids_and_points_and_survive_saving(nlp):
    import spacy

    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": "DATE", "pattern": "昨日"}, {"label": "ORG", "pattern": "兼六園に"}]
    )
    nlp.add_pipe("placedict")
    nlp.to_disk("pipeline")
    first, empty, last = spacy.load("pipeline").pipe([TEXT, "", "石川県に住む"])
    first = spacy.tokens.Doc(nlp.vocab).from_bytes(first.to_bytes())
    assert [(entity.text, entity.kb_id_) for entity in first.ents] == [("昨日", ""), ("兼六園", "石川県金沢市/兼六園")]
    assert (first.ents[0]._.place, first.ents[1]._.place["lat"]) == (None, pytest.approx(36.56, abs=0.01))
    assert (empty.ents, last.ents[0].label_, last.spans["placedict"][0].kb_id_) == ((), "GPE", "jp:17")


def test_spacy_finds_the_component_by_its_entry_point(nlp):
    points = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["entry-points"]
    # As an install would declare it, so that the test also runs from a checkout.
    write("checkout-0.dist-info/METADATA", "Name: checkout\n")
    write(
        "checkout-0.dist-info/entry_points.txt",
        f"[spacy_factories]\nplacedict = {points['spacy_factories']['placedict']}\n",
    )
    assert python(manual("import spacy")).split()[:2] == ["兼六園", "石川県金沢市/兼六園"]


def manual(marker):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/pipelines.md").read_text(encoding="utf-8"), re.DOTALL)
    return next(block for block in blocks if marker in block)


def test_the_manuals_dask_cluster_gives_the_results_of_one_process(project):
    require(find_spec("distributed"), "Dask")
    lines = (SAMPLES / "invented_posts.txt").read_text(encoding="utf-8").splitlines()
    for part in range(4):
        write(f"posts/{part}.txt", "".join(f"{line}\n" for line in lines[part::4]))
    project.decide("さいアリ", "landmark", alias_of="さいたまスーパーアリーナ")
    script = write("script.py", manual("dask"))
    subprocess.run([sys.executable, script], check=True, capture_output=True)
    for file in project.count("posts", out="alone").files[1:]:
        assert file.read_bytes() == Path("counts", file.name).read_bytes(), file.name
    tagged = [json.loads(line) for file in Path("tagged").iterdir() for line in file.read_text("utf-8").splitlines()]
    assert sorted(tagged) == sorted([one.text, [span.id for span in one.spans]] for one in placedict.tag(lines))
