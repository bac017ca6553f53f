import json
import random
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from support import by_name, cli, require, write

require(find_spec("torch") and find_spec("transformers"), "the train extra")

import onnx
import torch
import transformers

from placedict import ModelError, Project
from placedict.model import landmark as model_module
from placedict.model.card import InputFormat
from placedict.model.encode import Encoder
from placedict.model.landmark import SHIPPED_PATH, Model
from placedict.model.quantise import quantise
from placedict.model.tokenizer_files import load_tokenizer
from placedict.model.vocabulary import Vocabulary
from placedict.records import Example, TrainSettings
from placedict.store import open_store
from placedict.train import examples, loop, onnx_file, teachers
from placedict.train.bases import WordVectors, load_base
from placedict.train.fit import fit
from placedict.train.packing import pack

HEADS = "鶏 豚 牛肉 海老 野菜 味噌 醤油 激辛 特製 冷製 京都 金沢 札幌 博多 信州 朝 夏 冬 新 大".split()
DISHES = [head + tail for head in HEADS for tail in "カレー 丼 ラーメン 炒め 鍋 スープ".split()]
OTHERS = [head + tail for head in HEADS for tail in "農家 市場 工場 新聞 価格 組合".split()]
WORDS = "東京 タワー ##ワー タ 行き 方 アクセス 紀 ##尾 ##井 US ##J の Zepp".split()
SMALL = TrainSettings(base="small", epochs=4, batch_size=16)


@pytest.fixture
def labels():
    rows = [f"{name}\t{int(name in DISHES)}\n" for name in DISHES + OTHERS]
    return write("dishes.tsv", "name\tlabel\n" + "".join(rows))


@pytest.fixture
def tohoku_like():
    """A tiny BERT, with its tokenizer files as Tohoku BERT has them."""
    characters = sorted(set("".join(DISHES + OTHERS)))
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *dict.fromkeys([*WORDS, *characters]),
        *(f"##{one}" for one in characters),
    ]
    write("base/vocab.txt", "\n".join(vocabulary) + "\n")
    config = {
        "do_lower_case": False,
        "word_tokenizer_type": "mecab",
        "subword_tokenizer_type": "wordpiece",
        "mecab_kwargs": {"mecab_dic": "unidic_lite"},
    }
    write("base/tokenizer_config.json", json.dumps(config))
    torch.manual_seed(0)
    size = {"hidden_size": 256, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 256}
    model = transformers.BertForSequenceClassification(
        transformers.BertConfig(vocab_size=len(vocabulary), **size)
    ).eval()
    model.save_pretrained("base")
    return model


def scores(path, names, cowords=()):
    return Model(Path(path)).scores([(name, cowords) for name in names])


def test_other_labels_give_a_classifier_for_another_domain(labels, project):
    cli("train", labels, "--base", "small", "--epochs", "6", "--batch-size", "16", "--out", "dishes.onnx")
    assert not project.path.exists()
    assert not list(Path().glob("*.checkpoint"))
    project.ingest(write("menu.txt", "茸カレー\n親子丼\n魚市場\n野菜組合\n"), kind="names")
    project.ingest(write("log.txt", "親子丼 レシピ\n"), kind="queries")
    assert not project.score("dishes.onnx").model.takes_cowords
    assert {name for name, one in by_name(project).items() if one.is_landmark} == {"茸カレー", "親子丼"}
    assert scores("dishes.onnx", ["親子丼"], ["レシピ"]) == scores("dishes.onnx", ["親子丼"])


def test_token_ids_match_bert_japanese_tokenizer(tohoku_like):
    theirs = transformers.BertJapaneseTokenizer.from_pretrained("base")
    tokenizer, mecab_first = load_tokenizer(Path("base"))
    ours = Encoder(tokenizer, InputFormat(cowords=True, mecab_first=mecab_first))
    chance = random.Random(0)
    names = [
        "東京タワー",
        "紀尾井タワー",
        "USJ",
        "Zepp 東京",
        "鰻の丼!",
        *("".join(chance.sample(DISHES + OTHERS, 2)) for _ in range(50)),
    ]
    for name in names:
        assert (
            ours.encode([(name, ["アクセス", "行き方"])]).ids.tolist()
            == theirs(f"{name} [SEP] アクセス [SEP] 行き方")["input_ids"]
        )


def test_our_forward_pass_is_berts(tohoku_like):
    base = load_base(TrainSettings(base="base"), [], cowords=False)
    network, encoded = base.network.eval(), base.encoder.encode([(name, ()) for name in DISHES[:30]])
    batch = pack(encoded, np.arange(30), encoded.lengths)
    with torch.no_grad():
        packed = network.head(network.packed_states(*batch[:4]).flatten(0, 1)[batch.firsts])[:, 0]
        rows = (torch.from_numpy(encoded.ids[encoded.positions(np.array([row]))]) for row in range(30))
        theirs = [float(network.head(tohoku_like.bert(row).last_hidden_state[:, 0])) for row in rows]
    assert packed.tolist() == pytest.approx(theirs, abs=1e-4)
    assert onnx_file.torch_logits(network, encoded).tolist() == pytest.approx(theirs, abs=1e-4)


def test_a_large_model_is_fine_tuned_and_quantised(tohoku_like, labels, project, monkeypatch):
    monkeypatch.setattr(onnx_file, "LARGE_MODEL_BYTES", 1_000)
    teacher = project.train(labels, out="teacher.onnx", settings=replace(SMALL, base="base", learning_rate=5e-4))
    assert teacher.validation.f1 > 0.9
    assert "MatMulIntegerToFloat" in {node.op_type for node in onnx.load("teacher.onnx").graph.node}
    assert scores("teacher.onnx", DISHES).tolist()[:20] == [scores("teacher.onnx", [name])[0] for name in DISHES[:20]]


def test_a_teacher_labels_the_unlabelled(labels, project):
    towers = [
        f"{head}{middle}タワー"
        for head in HEADS[10:15]
        for middle in ("中央", "駅前", "グランド", "第一", "ポート", "パーク")
    ]
    project.ingest(write("names.txt", "\n".join(towers)), kind="names")
    report = project.train(labels, out="student.onnx", settings=replace(SMALL, teachers=(SHIPPED_PATH,)))
    assert Model(report.path).card.about["unlabelled_names"] == len(towers)
    assert scores(report.path, towers).mean() > 0.8 > scores(report.path, OTHERS).mean()


def test_continuing_from_the_shipped_model_starts_from_its_scores():
    base = load_base(TrainSettings(base="landmark.onnx"), [], cowords=False)
    inputs = [(name, ["アクセス"]) for name in ("兼六園", "大学病院", "三茶")]
    logits = onnx_file.torch_logits(base.network.eval(), base.encoder.encode(inputs))
    assert logits.tolist() == pytest.approx(Model(SHIPPED_PATH).logits(inputs).tolist(), abs=1e-3)


def test_word_vectors_tell_words_apart_that_the_labels_never_showed():
    known = {"東": 1, "西": 2, "北": 1, "南": 2}
    vectors = WordVectors(Vocabulary.of(known), torch.tensor([[0, 0], [127, -127], [-127, 127]], dtype=torch.int8))
    labelled = [Example(f"{head}の{word}", word == "東") for head in HEADS * 2 + DISHES for word in "東西"]
    fit(labelled, None, Path("m.onnx"), SMALL, vectors=vectors)
    assert scores("m.onnx", ["朝の北"]) > scores("m.onnx", ["朝の南"])


def test_pretraining_and_cowords_from_a_query_log(labels, project):
    project.ingest(
        write("log.txt", "".join(f"{name} {'レシピ' if name in DISHES else '求人'}\n" for name in DISHES + OTHERS)),
        kind="queries",
    )
    tasks = set()
    Project(progress=lambda task, *_: tasks.add(task.split(",")[0])).train(
        labels, out="m.onnx", settings=replace(SMALL, pretrain_epochs=2)
    )
    assert {"Pretraining", "Training"} <= tasks
    assert scores("m.onnx", ["謎"], ["レシピ"]) > scores("m.onnx", ["謎"], ["求人"])


def test_decisions_outrank_labels_and_labels_outrank_frequent_words(project):
    project.ingest(write("labels.tsv", "name\tlabel\n兼六園\t1\n甲子園\t1\n"))
    project.ingest(write("log.tsv", "兼六園 天気\t50\n珍語\t1\n"), kind="queries")
    project.decide("甲子園", "ambiguous")
    with open_store(project.path) as db:
        found = examples.from_store(db, [], query_negatives=10, unlabelled=False)
    assert {one.name: one.label for one in found} == {"兼六園": True, "甲子園": False, "天気": False}


def test_a_category_is_dropped_with_the_label_that_a_decision_overrules(project):
    project.ingest(write("labels.tsv", "name\tlabel\tcategory\n兼六園\t1\tpark\n甲子園\t1\tstadium\n"))
    project.decide("甲子園", "ambiguous")
    with open_store(project.path) as db:
        found = examples.from_store(db, [], query_negatives=None, unlabelled=False)
    assert {one.name: one.category for one in found} == {"兼六園": "park", "甲子園": None}


def test_models_with_categories_learn_from_one_start_and_leave_it_as_it_was():
    labelled = [Example(name, name in DISHES, (), None if "朝" in name else name[-1]) for name in DISHES + OTHERS]
    start = load_base(SMALL, DISHES + OTHERS, cowords=False)
    before = start.network.head.weight.clone()
    assert fit(labelled, None, Path("m.onnx"), SMALL, start=start).validation.f1 > 0.9
    assert start.network.head.weight.equal(before)


def test_teachers_are_not_asked_again_about_the_same_names():
    tasks, kept = [], loop.Checkpoint(Path("answers"), "")
    asked = [Example("兼六園", None), Example("大学病院", True)]
    first = teachers.targets(asked, [SHIPPED_PATH], kept, lambda task, *_: tasks.append(task))
    by_heart = Example("大学病院", True, (), teachers.UNTAUGHT)
    again = teachers.targets([*asked, by_heart], [SHIPPED_PATH], kept, lambda task, *_: tasks.append(task))
    assert again.tolist() == [*first, 1]
    assert 0.5 <= first[1] < 1
    assert len(tasks) == 1


def test_a_resumed_run_ends_as_an_unbroken_one(labels, monkeypatch):
    def interrupt(task, done, total):
        if "epoch 2" in task and done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    settings, seen = replace(SMALL, epochs=2), []
    with pytest.raises(KeyboardInterrupt):
        Project(progress=interrupt).train(labels, out="resumed.onnx", settings=settings)
    Project(progress=lambda task, done, _: seen.append(done)).train(labels, out="resumed.onnx", settings=settings)
    Project().train(labels, out="unbroken.onnx", settings=settings)
    assert seen[0] == 6
    assert scores("resumed.onnx", DISHES).tolist() == scores("unbroken.onnx", DISHES).tolist()


def test_an_export_that_disagrees_with_torch_is_not_saved(labels, project, monkeypatch):
    monkeypatch.setattr(onnx_file, "_EXACT_TOLERANCE", -1)
    with pytest.raises(ModelError, match="differ from torch's"):
        project.train(labels, out="m.onnx", settings=replace(SMALL, epochs=1))
    assert not Path("m.onnx").exists()


def test_too_few_labels(project):
    with pytest.raises(ModelError, match="1 positive and 0 negative"):
        project.train(write("labels.tsv", "name\tlabel\n兼六園\t1\n"))


def test_a_classifier_laid_out_as_optimum_exports_it(tohoku_like, project, monkeypatch):
    tokenizer = transformers.BertJapaneseTokenizer.from_pretrained("base")
    example = dict(tokenizer(["東京タワー", "鶏丼"], padding=True, return_tensors="pt", return_token_type_ids=True))
    shapes = {name: {0: "batch_size", 1: "sequence_length"} for name in example}
    torch.onnx.export(
        tohoku_like, (), "base/model.onnx", kwargs=example, dynamic_shapes=shapes, external_data=False, verbose=False
    )
    with torch.no_grad():
        expected = (
            tohoku_like(**tokenizer(DISHES[:9], padding=True, return_tensors="pt")).logits.softmax(1)[:, 1].tolist()
        )
    project.ingest(write("names.txt", "\n".join(DISHES[:9])), kind="names")
    project.score("base")
    assert [by_name(project)[name].landmark_score for name in DISHES[:9]] == pytest.approx(expected, abs=1e-3)
    monkeypatch.setattr(model_module, "LARGE_MODEL_BYTES", 1_000)
    assert scores("base/model.onnx", DISHES[:9]).tolist() == pytest.approx(expected, abs=0.02)
    graph = onnx.load("base/model.onnx")
    quantise(graph)
    assert graph.ByteSize() < Path("base/model.onnx").stat().st_size * 0.7
    Path("base/vocab.txt").unlink()
    with pytest.raises(ModelError, match="tokenizer files beside it"):
        project.score("base/model.onnx")
