"""Each quick way gives what the plain way gives."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from placedict.dictionary.ordinary import place_lattice
from placedict.japanese.lattice import parts, rough_parts
from placedict.japanese.mecab import unidic
from placedict.japanese.text import printable
from placedict.records import ModelInfo, NameFilter, NameRecord, Origin, Queue, Reason, SortKey
from placedict.review import name_dump
from placedict.runtime import parallel
from placedict.store import bulk, listing, names, open_store, queues, transaction, verdicts

WORDS = "金沢 山田 太郎 町 中央 公園 の に 行 さい アリ ヴォ 𠮷 Zepp 12 ・ 、 ( 　".split(" ")
NAMES = st.lists(st.sampled_from([*WORDS, " ", "\0"]), min_size=1, max_size=5).map("".join)
SOMETIMES = st.sampled_from([False, False, False, True])
FACTS = st.fixed_dictionaries(
    {
        "note": st.sampled_from(["", "", "(体育館)", "2階", " ※注意", "[1F]", "【旧】", "(A)"]),
        "origin": st.sampled_from([origin for origin in Origin if origin is not Origin.BUILT_IN]),
        "sites": st.sampled_from([0, 1, 1, 2]),
        "score": st.sampled_from([None, 0.1, 0.2, 0.6, 0.9]),
        "scored_by": st.sampled_from([1, 2, 2, 2]),
        "scored_at_sites": st.sampled_from([1, 1, 1, 2]),
        "scored_with": st.sampled_from([None, None, "入園料"]),
        "decisions": st.lists(st.sampled_from([None, "place", "reject"]), max_size=2),
        "is_place": st.sampled_from([None, None, True, False]),
        "is_mentioned": SOMETIMES,
        "is_searched": SOMETIMES,
    }
)


def add(db, name, facts):
    db["names"].insert({"name": name, "origin": str(facts["origin"]), "sites": facts["sites"]})
    if facts["score"]:
        verdict = [facts[key] for key in ("scored_by", "scored_with", "score", "scored_at_sites")]
        db.execute("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)", [name, *verdict])
    for step, decision in enumerate(facts["decisions"]):
        db["decisions"].insert({"name": name, "step": step, "decision": decision})
    if facts["is_place"] is not None:
        db["discoveries"].insert({"name": name, "place_score": 0.5, "is_place": facts["is_place"], "sure_place": 0})
    if facts["is_mentioned"]:
        db.execute("INSERT INTO mentions VALUES (?, 3, '入園料')", [name])
    if facts["is_searched"]:
        db.execute("INSERT INTO query_terms VALUES (?, 1, 3, '駐車場')", [name])


@settings(max_examples=60)
@given(st.lists(FACTS, min_size=5, max_size=30))
def test_counts_are_the_lengths_of_what_they_count(project, rows):
    with open_store(project.path, create=True) as db, transaction(db):
        for fingerprint in ("old", "new"):
            verdicts.use_model(db, ModelInfo("model", fingerprint, 0.5, 0.9, takes_cowords=True))
        for number, facts in enumerate(rows):
            add(db, f"第{number}小学校{facts['note']}", facts)
        for queue in Queue:
            assert queues.size(db, queue) == len(queues.names(db, queue, NameFilter(), -1))
        assert verdicts.count_stale(db) == sum(map(len, verdicts.stale_inputs(db, 7)))
        lengths = {origin: len(names.with_origin(db, origin)) for origin in Origin}
        assert names.count_by_origin(db) == {origin: length for origin, length in lengths.items() if length}
        db.rollback()


def test_rows_go_in_whole_whichever_columns_a_batch_leaves_empty(project):
    rows = [(None, f"'{{{n}}}?", n / 7 if n == bulk.BATCH + 1 else None, 0) for n in range(2 * bulk.BATCH + 3)]
    with open_store(project.path, create=True) as db, transaction(db):
        db.execute("CREATE TEMP TABLE sample (a, b, c, d)")
        bulk.execute(db, "INSERT INTO sample VALUES {}", rows)
        assert db.execute("SELECT * FROM sample").fetchall() == rows


@given(NAMES)
def test_rough_parts_are_the_parts(name):
    def facts(tokens):
        return [(one.start, one.surface, one.unknown, one.features.split(",")[:4]) for one in tokens]

    assert facts(rough_parts(name)) == facts(parts(unidic(), name))


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map("".join), st.integers(0, 20_000))
def test_stopping_at_the_first_cheap_frame_changes_nothing(name, limit):
    lattice = place_lattice()
    assert lattice.wins_only_below(name, limit) == (lattice.winning_cost(name, up_to=limit) < limit)


@pytest.mark.parametrize("wanted", [NameFilter(), NameFilter(reason=Reason.GAZETTEER, sort=SortKey.COUNT)])
def test_names_dumped_on_all_cores_are_the_records(discovered, monkeypatch, wanted):
    discovered.decide("三茶", "place", alias_of="三軒茶屋")
    records = [json.loads(json.dumps(asdict(record))) for record in discovered.names(wanted)]
    monkeypatch.setattr(name_dump, "_MANY", 0)
    monkeypatch.setattr(listing, "_PAGE", len(records) // 4)
    monkeypatch.setattr(parallel, "CORES", 2)
    assert list(map(json.loads, b"".join(discovered.dump_names(wanted)).splitlines())) == records


def test_dumped_names_never_hold_what_drives_a_terminal():
    for code in range(0x3000):
        line = name_dump.json_lines([NameRecord(f"三{chr(code)}茶")]).decode()
        assert printable(line) == line
        assert json.loads(line)["name"][1] == chr(code)
