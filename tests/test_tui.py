import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from rich.cells import cell_len
from support import POSTAL, write
from textual.events import Key

from placedict.records import Discovery, Location, Mentions
from placedict.store import discoveries, open_store, transaction, usage
from placedict.tui.app import ReviewApp
from placedict.tui.forms import ExportForm

EXAMPLES = ["今日はさいアリでライブ", "[/定期] さいアリに着いた [bot]", "\x1b[31mさいアリまで歩く"]


@pytest.fixture
def queued(project):
    """Scores are fixed here, so that the snapshots do not change with the models."""
    project.ingest(POSTAL / "ken_all.csv")
    arena = ("さいたまスーパーアリーナ", ["さいたまスーパーアリーナ", "埼玉会館"])
    where = Location(35.895, 139.631, 9.0, "埼玉県さいたま市中央区")
    found = [
        Discovery("さいアリ", 0.97, True, True, 0.4, 0.35, 7, *arena, where, 14, ["香林坊", "ハマスタ"]),
        Discovery("ハマスタ", 0.91, True, False, 0.3, 0.35, 7, None, [], None, 9, []),
        Discovery("三茶で", 0.62, True, False, 0.1, 0.02, 3, None, [], None, 3, []),
        Discovery("[bot]", 0.31, False, False, 0.0, None, None, None, [], None, -0.69, []),
    ]
    with open_store(project.path) as db, transaction(db):
        discoveries.replace(db, found)
        usage.replace_mentions(db, [Mentions("さいアリ", 14, ["ライブ", "座席"], EXAMPLES, [])])
    return project


@asynccontextmanager
async def running(project, size=(80, 24)):
    async with ReviewApp(project).run_test(size=size) as pilot:
        await settled(pilot)
        yield pilot


async def settled(pilot):
    await pilot.pause()
    while not all(worker.is_finished for worker in pilot.app.workers):
        await pilot.pause(0.02)
    await pilot.pause()


async def answer(pilot, key, text):
    await pilot.press(key)
    await pilot.press("ctrl+u", *text, "enter")
    await pilot.pause()


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def states(project):
    return {record.name: record.decision for record in project.decisions()}


@pytest.mark.parametrize("size", [(80, 24), (160, 40)], ids=str)
async def test_everything_is_on_one_screen(queued, snapshot, size):
    async with running(queued, size) as pilot:
        shown = screen(pilot)
    assert {cell_len(line) for line in shown.split("\n")} == {size[0]}
    assert all(text in shown for text in ("[/定期]", "[bot]", "\\x1b[31m", "さい|アリ", "Damage"))
    assert "\n".join(line.rstrip() for line in shown.split("\n")) == snapshot


@pytest.mark.parametrize("keys", ["lpar", "ｌｐあｒ"])
async def test_each_key_is_committed_at_once(queued, keys):
    async with running(queued) as pilot:
        for done, key in enumerate(keys, 1):
            await pilot.press(key)
            assert len(states(queued)) == done
        assert "4/4 done" in screen(pilot)
    assert states(queued) == {"さいアリ": "landmark", "ハマスタ": "place", "三茶で": "ambiguous", "[bot]": "reject"}


async def test_undo_and_redo_across_restarts(queued):
    async with running(queued) as pilot:
        await pilot.press("ｊ", "r")
    async with running(queued) as pilot:
        await pilot.press("u")
        assert (states(queued), pilot.app.session.current) == ({}, "ハマスタ")
    async with running(queued) as pilot:
        await pilot.press("U")
    assert states(queued) == {"ハマスタ": "reject"}


async def test_editing(queued):
    async with running(queued) as pilot:
        await answer(pilot, "e", "漢字")
        assert "not kana" in next(iter(pilot.app._notifications)).message
        await answer(pilot, "e", "さいあり")
        await pilot.press("m", "down", "enter", "l", "s")
        await answer(pilot, "b", "三茶")
        await answer(pilot, "n", "ららぽ")
    assert [(one.name, one.decision, one.reading, one.alias_of) for one in queued.decisions()] == [
        ("さいアリ", "landmark", "サイアリ", "埼玉会館"),
        ("ららぽ", "place", None, None),
        ("三茶", "place", None, None),
        ("三茶で", "reject", None, None),
    ]


async def test_keys_that_arrive_together_go_where_they_were_meant(queued):
    async with running(queued) as pilot:
        for key in [*"pnZepp羽田", "enter", "enter", "r"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        async with asyncio.timeout(60):
            while len(queued.decisions()) < 2:
                await pilot.pause(0.02)
    assert states(queued).keys() == {"さいアリ", "Zepp羽田"}


async def test_spellings_are_one_row_until_one_is_split_off(queued):
    found = [
        Discovery(name, 0.9, True, False, 0.1, 0.1, 1, "横浜スタジアム", ["横浜スタジアム"], None, 30, [])
        for name in ("ハマスタ", "はますた", "浜スタ")
    ]
    with open_store(queued.path) as db, transaction(db):
        discoveries.replace(db, found)
        usage.replace_mentions(db, [Mentions(one.name, 15 - 5 * at, [], [], []) for at, one in enumerate(found)])
    async with running(queued, (120, 30)) as pilot:
        assert all(text in screen(pilot) for text in ("横浜スタジアム +2", "×30", "3 浜スタ ×5"))
        await pilot.press("３", "p", "m", *"浜松市")
        assert "浜松市  静岡県, municipality" in screen(pilot)
        await pilot.press("enter", "p")
    formal = {one.name: one.alias_of for one in queued.decisions()}
    assert formal == {"ハマスタ": "横浜スタジアム", "はますた": "横浜スタジアム", "浜スタ": "浜松市"}


@pytest.mark.parametrize("selecting", [["c"], ["space", "space"]])
async def test_many_names_are_one_step(queued, selecting):
    async with running(queued) as pilot:
        await pilot.press(*selecting)
        assert "2 selected" in screen(pilot)
        await pilot.press("p")
        assert states(queued) == {"さいアリ": "place", "ハマスタ": "place"}
        await pilot.press("u")
    assert states(queued) == {}


async def test_search_filter_sort_and_queues(queued):
    async with running(queued) as pilot:
        session = pilot.app.session
        await answer(pilot, "/", "本")
        assert session.names[:2] == ["本", "日本橋"]
        await pilot.press("escape")
        await answer(pilot, "f", "0.9")
        assert session.names == ["さいアリ", "ハマスタ"]
        await pilot.press("escape", "o", "down", "enter")
        assert session.names[0] == "[bot]"
        await pilot.press("g", "down", "enter")
        assert "This queue is empty" in screen(pilot)


async def test_mouse_and_enter(queued):
    async with running(queued) as pilot:
        await pilot.click("NameList", offset=(6, 1))
        await pilot.press("enter", "down", "enter")
    assert states(queued) == {"ハマスタ": "place"}


async def test_help_palette_and_themes(queued):
    async with running(queued) as pilot:
        await pilot.press("?")
        assert "Fix where the name starts and ends" in screen(pilot)
        await pilot.press("escape", "t", "ctrl+p", *"reject")
        await settled(pilot)
        await pilot.press("enter")
        await settled(pilot)
        assert not pilot.app.current_theme.dark
    assert states(queued) == {"さいアリ": "reject"}


async def test_export_from_inside(queued):
    async with running(queued) as pilot:
        await pilot.press("l", "x", "enter")
        await settled(pilot)
        assert "names withheld" in screen(pilot)
    assert "さいアリ" in Path("out/user.csv").read_text("utf-8")


async def test_the_export_form_offers_the_built_in_places(queued):
    answers = []
    async with running(queued) as pilot:
        await pilot.app.push_screen(ExportForm(), answers.append)
        await pilot.click("#national")
        await pilot.click("Button")
    assert [(options.national, options.auto) for _, options in answers] == [(True, False)]


async def test_an_empty_store_says_what_to_run(project):
    project.ingest(write("names.txt", "三茶\n"), kind="names")
    project.forget("names.txt")
    async with running(project) as pilot:
        await pilot.press(*"lusebmc", "space")
        assert "placedict ingest FILE" in screen(pilot)
