from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAMPLES, by_name, cli, write

from placedict import Decision, InputError, PlacedictError, Project
from placedict.records import DiscoverSettings, NameFilter, Queue, SortKey
from placedict.review import session as session_module
from placedict.review.choices import PlaceChoice


def states(project):
    return {record.name: record.decision for record in project.decisions()}


def test_a_later_decision_keeps_the_reading_and_formal_name(project):
    project.decide("ｻﾝﾁｬ", "place", reading="さんちゃ", alias_of="三軒茶屋")
    record = project.decide("サンチャ", "landmark")
    assert (record.reading, record.alias_of, record.profiles) == ("サンチャ", "三軒茶屋", ("places", "landmarks"))
    assert project.decide("サンチャ", "place", alias_of="").alias_of is None


@pytest.mark.parametrize(
    ("name", "options"), [(" ", {}), ("三茶", {"reading": "三茶"}), ("三茶", {"alias_of": "三茶"}), ("長" * 201, {})]
)
def test_a_bad_decision_creates_nothing(project, name, options):
    with pytest.raises(PlacedictError):
        project.decide(name, "place", **options)
    assert not project.path.exists()


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["undo", "redo"]) | st.tuples(st.sampled_from("甲乙"), st.sampled_from(Decision)), max_size=12
    )
)
def test_undo_and_redo_behave_as_in_an_editor(tmp_path_factory, actions):
    project = Project(tmp_path_factory.mktemp("undo") / "placedict.db")
    project.ingest(write("names.txt", "丙\n"), kind="names")
    past, future = [{}], []
    for action in actions:
        if action == "undo":
            project.undo()
            future += [past.pop()] if past[1:] else []
        elif action == "redo":
            project.redo()
            past += [future.pop()] if future else []
        else:
            project.decide(*action)
            past, future = [*past, past[-1] | dict([action])], []
        assert states(project) == past[-1]
        assert by_name(project).keys() == {"丙", *past[-1]}


def test_two_reviewers_undo_only_their_own_work(discovered):
    one, other = discovered.review(), discovered.review()
    first, second = one.names[:2]
    one.decide(Decision.PLACE)
    one.decide(Decision.PLACE)
    other.move_to(1)
    other.decide(Decision.REJECT)
    one.undo()
    one.undo()
    assert states(discovered) == {second: "reject"}
    assert first == one.current


def test_the_default_queue_is_the_first_that_is_not_empty(discovered, tmp_path):
    assert discovered.review().queue == "new"
    lists = Project("lists.db")
    lists.ingest(write("names.txt", "三茶\n"), kind="names")
    assert (lists.review().queue, lists.review().names) == ("candidates", ["三茶"])


@pytest.mark.parametrize(
    ("text", "name"), [("三茶", "三茶"), ("栄", "栄"), ("ｕｓｊ".upper(), "USJ"), ("みつこうじ", "三小牛町")]
)
def test_search(discovered, text, name):
    discovered.decide("栄", "place")
    discovered.decide("サンシャイン栄", "place")
    session = discovered.review()
    session.search(text)
    assert session.current == name


def test_the_places_with_most_uses_come_first(discovered):
    session = discovered.review("new")
    uses = [
        session.items[name].uses for name in session.names[: session_module.AUDIT_EVERY - 1] if name in session.items
    ]
    assert len(set(uses)) > 1
    assert uses == sorted(uses, reverse=True)


def test_places_that_are_known_already_are_shown_apart(project):
    project.ingest(SAMPLES / "invented_posts.txt")
    report = project.discover(DiscoverSettings(repeatable=True, builtin=False))
    new, known = (set(project.review(queue).names) for queue in ("new", "known"))
    assert {"ハマスタ", "さいアリ"} <= new - known and "渋谷" in known - new
    assert report.known_places and "渋谷" not in report.top
    project.discover(DiscoverSettings(repeatable=True))
    assert "ハマスタ" not in project.review("new").names


@pytest.fixture
def spelt(project):
    """A place that is written in three ways."""
    posts = (SAMPLES / "invented_posts.txt").read_text(encoding="utf-8").splitlines()
    spellings = ["月見ヶ丘龍神社", "月見ヶ丘龍神社", "月見ケ丘竜神社", "月見丘龍神社"]
    posts = [
        post.replace("兼六園", spellings[at % 4]).replace("鎌倉", spellings[at % 4]) for at, post in enumerate(posts)
    ]
    project.ingest(write("posts.txt", "\n".join(posts)), kind="corpus")
    project.ingest(write("shrines.csv", "name,lat,lon\n月見ヶ丘龍神社,36.501,136.601\n"))
    project.discover(DiscoverSettings(repeatable=True))
    session = project.review("new")
    session.move_to(next(row for row, name in enumerate(session.names) if name.startswith("月見")))
    return session


def test_one_key_accepts_and_folds_all_the_spellings_of_a_place(project, spelt):
    item = spelt.items[spelt.current]
    assert (item.formal, set(item.names)) == ("月見ヶ丘龍神社", {"月見ケ丘竜神社", "月見丘龍神社"})
    assert sum(name.startswith("月見") for name in spelt.names) == 1
    before = list(spelt.names)
    spelt.decide(Decision.PLACE)
    assert spelt.names == before
    records = [by_name(project)[name] for name in item.names]
    assert {(one.decision, one.formal_name, one.lat) for one in records} == {("place", "月見ヶ丘龍神社", 36.501)}
    spelt.undo()
    assert not states(project) and spelt.names == before and spelt.current in item.names


def test_a_spelling_that_is_split_off_stays_apart(project, spelt):
    first, second = spelt.items[spelt.current].names
    assert spelt.split(5) is None
    assert spelt.split(1) == second == spelt.names[spelt.cursor + 1]
    assert project.review("new").items[second].formal == second
    spelt.decide(Decision.PLACE)
    assert states(project) == {first: "place", second: None}


@pytest.mark.parametrize("reloaded", [False, True])
def test_an_undone_choice_or_split_leaves_the_row_as_it_was(project, spelt, reloaded):
    rows = list(spelt.names)
    for edit in (lambda: spelt.split(1), lambda: spelt.choose_place(PlaceChoice("東京タワー", None))):
        edit()
        if reloaded:
            spelt.show(spelt.queue)
        spelt.undo()
        assert spelt.names == rows
    spelt.decide(Decision.PLACE)
    assert [one.alias_of for one in project.decisions()] == ["月見ヶ丘龍神社"] * 2


def test_a_row_does_not_overrule_a_decision_on_one_of_its_spellings(project, spelt):
    (other,) = set(spelt.items[current := spelt.current].names) - {current}
    project.decide(other, "reject")
    spelt.decide(Decision.PLACE)
    assert states(project) == {current: "place", other: "reject"}


def test_a_loaded_formal_name_takes_the_old_pin_away(project):
    project.decide("ムサコ", "place", alias_of="武蔵小杉駅", places="武蔵小杉駅")
    cli(
        "decisions",
        "--load",
        write("theirs.tsv", "name\tdecision\talias_of\nムサコ\tplace\t武蔵小金井駅\n"),
        "--theirs",
    )
    assert [place.name for place in project.places("ムサコ")] == ["武蔵小金井駅"]


def test_the_preview_knows_that_a_formal_name_needs_a_row(project):
    project.decide("博多", "place", alias_of="博多駅")
    session = project.review()
    assert session.preview(session.evidence("博多")).needs_row


def test_picking_a_place_by_search(project, spelt):
    found = spelt.evidence(spelt.current)
    assert spelt.place_choices(found)[0].formal == "月見ヶ丘龍神社"
    assert spelt.place_choices(found, "どこにもない神社")[-1] == ("どこにもない神社", None)
    choice = spelt.place_choices(found, "けんろくえ")[0]
    assert (choice.formal, choice.place.area) == ("兼六園", "石川県金沢市")
    spelt.choose_place(choice)
    spelt.decide(Decision.LANDMARK)
    assert {(one.alias_of, one.places) for one in project.decisions()} == {("兼六園", ("石川県金沢市/兼六園",))}


def test_after_more_text_only_what_is_new_is_offered(discovered):
    assert not discovered.review("recent").names
    posts = (SAMPLES / "invented_posts.txt").read_text(encoding="utf-8").splitlines()
    later = [post.replace("ニコタマ", "星見台温泉") for post in posts if "ニコタマ" in post]
    discovered.ingest(write("february.txt", "\n".join(later)), kind="corpus")
    for _ in range(2):
        discovered.discover(DiscoverSettings(repeatable=True, builtin=False))
        session = discovered.review()
        assert (session.queue, session.names[0]) == ("recent", "星見台温泉")
        assert len(session.names) < 4


def test_an_ordinary_word_is_not_marked_as_a_known_place(discovered):
    nearest = [discovered.explain(one.name).record for one in discovered.similar("三茶", 200)]
    word = next(record.name for record in nearest if record.harm == "it is also an ordinary word")
    discovered.ingest(write("towns.txt", word), kind="gazetteer")
    marks = {one.name: one.known_place for one in discovered.similar("三茶", 200)}
    assert not marks[word]
    assert any(marks.values())


def test_export_counts_as_waiting_what_the_queue_holds(discovered):
    assert discovered.export("out").waiting == discovered.status().to_review["new"] > 0


def test_a_guessed_reading_is_kept_apart_from_a_known_one(discovered):
    mined, listed = discovered.explain("近江町市場"), discovered.explain("三小牛町")
    assert mined.record.reading is None
    assert mined.derived_reading.startswith("オウミ")
    assert (listed.record.reading, listed.derived_reading) == ("ミツコウジマチ", None)


def test_random_names_estimate_the_precision_of_auto(project, monkeypatch):
    monkeypatch.setattr(session_module, "AUDIT_EVERY", 3)
    project.ingest(
        write(
            "names.txt",
            "".join(f"{town}郷土資料館\n" for town in "金沢 札幌 仙台 松本 高山 倉敷 別府 那覇 函館 長崎".split()),
        ),
        kind="names",
    )
    project.score()
    session = project.review()
    for _ in range(9):
        session.decide(Decision.LANDMARK)
    audit = project.status().audit
    assert (audit.names, audit.precision) == (3, 1)
    assert audit.low == pytest.approx(0.44, abs=0.01)


def test_more_names_are_fetched_when_the_window_is_done(project, monkeypatch):
    monkeypatch.setattr(session_module, "WINDOW", 4)
    project.ingest(write("names.txt", "".join(f"第{number}館\n" for number in range(10))), kind="names")
    session = project.review()
    for _ in range(10):
        session.decide(Decision.PLACE)
    assert len(states(project)) == 10


def test_the_preview_is_what_export_then_does(discovered):
    session = discovered.review()
    preview = session.preview(session.evidence("さいアリ"))
    assert "さいアリ" in preview.after
    assert "さいアリ" not in preview.before
    discovered.decide("さいアリ", "place")
    discovered.export("out")
    (change,) = discovered.diff("out", ["".join(preview.before)])
    assert change.after == ("さいアリ",)


def test_the_preview_shows_damage(project):
    project.ingest(write("names.txt", "新井宿\n"), kind="names")
    project.ingest(write("posts.txt", "鉄道線の新井宿駅や首都高。\n"), kind="corpus")
    project.score()
    session = project.review()
    assert session.preview(session.evidence("新井宿")).damage == ("宿駅 → 新井宿|駅",)


def test_a_dump_is_sorted_safe_text_that_loads_back(project):
    project.decide("三茶", "place", alias_of="三軒茶屋", reading="サンチャ")
    project.decide("=1+1", "reject")
    project.decide('"風"の塔', "landmark", alias_of="")
    dumped = cli("decisions").stdout
    assert dumped.splitlines() == [
        "name\tdecision\treading\talias_of",
        '"""風""の塔"\tlandmark\t\t(none)',
        "'=1+1\treject\t\t",
        "三茶\tplace\tサンチャ\t三軒茶屋",
    ]
    colleague = Project("colleague.db")
    colleague.load_decisions(write("decisions.tsv", dumped.replace("\n", "\r\n"), "utf-16"))
    assert colleague.decisions() == project.decisions()


def test_merging_reports_conflicts_and_overrules_nobody(project):
    project.decide("三茶", "place")
    project.decide("甲子園", "ambiguous")
    write("theirs.tsv", "name\tdecision\treading\n三茶\tplace\tサンチャ\n甲子園\tlandmark\t\nららぽ\tplace\t\n")
    assert (
        cli("decisions", "--load", "theirs.tsv", status=1).stdout
        == "conflict: 甲子園: ours ambiguous; theirs landmark\n"
    )
    assert states(project) == {"三茶": "place", "甲子園": "ambiguous", "ららぽ": "place"}
    assert by_name(project)["三茶"].reading == "サンチャ"
    cli("decisions", "--load", "theirs.tsv", "--theirs")
    assert states(project)["甲子園"] == "landmark"
    cli("decisions", "--undo")
    assert states(project)["甲子園"] == "ambiguous"


@pytest.mark.parametrize("line", ["ららぽ\tmaybe", "<<<<<<< HEAD", "三茶\treject", "ららぽ\t"])
def test_a_bad_dump_changes_nothing(project, line):
    with pytest.raises(InputError, match="line 3"):
        project.load_decisions(write("theirs.tsv", f"name\tdecision\n三茶\tplace\n{line}\n"))
    assert not project.path.exists()


def test_saving_decisions_replaces_an_earlier_dump_and_nobody_elses_work(project):
    project.decide("三茶", "place", alias_of="三軒茶屋")
    assert project.save_decisions("d.tsv") == 1
    project.decide("三茶", "landmark")
    project.save_decisions("d.tsv")
    assert Path("d.tsv").read_bytes().decode() == project.dump_decisions()
    for content in (project.dump_decisions() + "ららぽ\tplace\t\t\n", "name\tdecision\n三茶\treject\n", "私のメモ\n"):
        with pytest.raises(InputError):
            project.save_decisions(write("d.tsv", content))
        assert Path("d.tsv").read_bytes().decode() == content


def test_search_finds_a_reading_that_a_person_gave(project):
    project.decide("兼六園", "landmark", reading="ケンロクエン")
    assert [one.name for one in project.names(NameFilter(search="けんろく"))] == ["兼六園"]


def test_scored_and_unscored_candidates_are_sorted_together(project):
    project.ingest(write("a.txt", "う寺\n"), kind="names")
    project.score()
    project.ingest(write("b.txt", "あ寺\nい寺\n"), kind="names")
    session = project.review()
    session.show(Queue.CANDIDATES, NameFilter(sort=SortKey.NAME))
    assert session.names == ["あ寺", "い寺", "う寺"]
