import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest
from support import FIXTURES, by_name, cli, write

from placedict import ModelError, Project
from placedict.ingest.standalone import read_labels
from placedict.model.landmark import SHIPPED_PATH, Model
from placedict.model.name_features import NameWords
from placedict.model.vocabulary import Vocabulary

CHECK = read_labels(FIXTURES / "model" / "check.tsv")


@pytest.fixture(scope="module")
def shipped():
    return Model(SHIPPED_PATH)


def test_the_shipped_model_on_names_that_it_never_saw(project):
    assert project.evaluate.model(FIXTURES / "model" / "check.tsv").qualities["model, name alone"].f1 >= 0.9


def test_the_check_names_are_in_no_training_list():
    trained = {
        one.name
        for file in ("known_landmarks.tsv", "look_alikes.tsv")
        for one in read_labels(FIXTURES / "model" / file)
    }
    assert not trained & {one.name for one in CHECK}


def test_the_shipped_file(shipped):
    assert SHIPPED_PATH.stat().st_size <= 15_000_000
    assert shipped.card.threshold < shipped.card.sure_threshold < 1
    assert shipped.card.about["validation_at_sure_threshold"]["precision"] >= 0.98
    assert "国土地理院" in str(shipped.card.about["sources"])
    assert b"site-packages" not in SHIPPED_PATH.read_bytes()


def test_a_score_does_not_depend_on_its_company(shipped):
    inputs = [(one.name, ()) for one in CHECK]
    assert shipped.scores(inputs)[:60].tolist() == [shipped.scores([one])[0] for one in inputs[:60]]


def test_a_compound_never_runs_into_the_next_name():
    vocabulary = Vocabulary.of({"東京\n大阪": 1, "京都タワー": 2})
    spans = np.array([[0, 1]] * 3)
    of_tokens, of_names = NameWords(["東京", "大阪", "京都タワー"]).features(np.arange(3), spans, vocabulary)
    assert of_tokens[:, -1].tolist() == of_names[:, -1].tolist() == [0, 0, 2]


def test_the_input_is_the_name_then_its_cowords(shipped):
    encoded = shipped.encoder.encode([("紀尾井タワー", ["行き方", "[SEP]"]), ("三茶", [str(n) for n in range(12)])])
    tokens = [shipped.encoder.tokenizer.id_to_token(number) for number in encoded.ids.tolist()]
    assert "".join(tokens[:12]) == "[CLS]紀尾井タワー[SEP]行き方[SEP]"
    assert tokens[: encoded.lengths[0]].count("[SEP]") == 3
    assert tokens[encoded.lengths[0] :].count("[SEP]") == 11


@pytest.mark.parametrize("name", ["a", "😀", "Zepp  Tokyo", "長" * 200, "\ue000", "゛", "𠮷野家"])
def test_any_name_gets_a_score(project, name):
    project.decide(name, "place")
    assert project.score().scored == 1
    assert 0 <= next(project.names()).landmark_score <= 1


@pytest.mark.parametrize("arguments", [(), ("--model", "landmark.onnx")])
def test_the_shipped_model_is_the_default_and_says_so(postal, arguments):
    assert "the shipped model" in cli("score", *arguments).stderr


@pytest.mark.parametrize("path", ["./landmark.onnx", "models/landmark.onnx", "other.onnx"])
def test_any_other_missing_path_is_an_error(postal, path):
    assert "There is no model at" in cli("score", "--model", path, status=1).stderr


def test_a_local_landmark_file_comes_first(postal):
    shutil.copy(SHIPPED_PATH, "landmark.onnx")
    assert not postal.score("landmark.onnx").model.shipped


def test_a_wrong_or_damaged_model(postal):
    value = onnx.helper.make_tensor_value_info
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Relu", ["pixels"], ["y"])], "g", [value("pixels", 1, [1])], [value("y", 1, [1])]
    )
    image_model = onnx.helper.make_model(graph, ir_version=9, opset_imports=[onnx.helper.make_opsetid("", 17)])
    for content in (b"", b"text", SHIPPED_PATH.read_bytes()[:100_000], image_model.SerializeToString()):
        with pytest.raises(ModelError, match="damaged or is not a BERT classifier"):
            postal.score(write("bad.onnx", content))


def test_only_what_is_new_or_changed_is_scored(postal):
    total = postal.score().scored
    assert postal.score().scored == 0
    postal.decide("紀尾井タワー", "landmark")
    assert postal.score().scored == 1
    assert by_name(postal)["紀尾井タワー"].sure_landmark
    postal.ingest(write("log.txt", "紀尾井タワー 展望台\n"), kind="queries")
    assert not by_name(postal)["紀尾井タワー"].sure_landmark
    report = postal.score()
    assert (report.scored, report.already_fresh) == (1, total)


def test_an_interrupted_run_resumes(project):
    def interrupt(task, done, total):
        raise KeyboardInterrupt

    project.ingest(write("names.txt", "".join(f"第{number}館\n" for number in range(9_000))), kind="names")
    with pytest.raises(KeyboardInterrupt):
        Project(progress=interrupt).score()
    report = project.score()
    assert 0 < report.scored < 9_000 == report.scored + report.already_fresh


def test_a_corpus_gives_cowords_without_discovery(postal):
    postal.ingest(write("posts.txt", "あべのハルカスの展望台に登った。\n"), kind="corpus")
    postal.score()
    assert postal.explain("あべのハルカス").cowords == ("展望台",)


def test_a_name_at_several_sites_is_no_automatic_landmark_but_a_branch_is(project):
    rows = "市川考古博物館,35.7,139.9\n市川考古博物館,34.7,135.5\nすき家川崎西生田店,35.6,139.5\n"
    project.ingest(write("places.csv", "name,lat,lon\n" + rows))
    project.score()
    assert {name: "landmarks" in one.profiles for name, one in by_name(project).items()} == {
        "市川考古博物館": False,
        "すき家川崎西生田店": True,
    }
    assert "known at 2 sites" in project.explain("市川考古博物館").why


def test_a_second_site_lowers_the_score_until_it_is_forgotten(project):
    def rescored():
        assert project.score().scored == 1
        return by_name(project)["市川考古博物館"]

    project.ingest(write("east.csv", "name,lat,lon\n市川考古博物館,35.7,139.9\n"))
    alone = rescored()
    project.ingest(write("west.csv", "name,lat,lon\n市川考古博物館,34.7,135.5\n"))
    shared = rescored()
    assert (alone.is_landmark, shared.is_landmark) == (True, False)
    assert shared.landmark_score == pytest.approx(alone.landmark_score / 4, abs=1e-4)
    project.forget("west.csv")
    assert rescored().landmark_score == alone.landmark_score


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import placedict.cli", "sqlite_utils numpy fugashi textual"),
        ("import placedict; placedict.Project().score()", "torch transformers gensim sklearn textual"),
    ],
)
def test_heavy_libraries_load_only_when_used(postal, code, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not set(loaded.split()) & set(unwanted.split())
