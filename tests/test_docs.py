"""The manual's commands run, and every command is in the manual."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer
from support import FIXTURES, POSTAL, ROOT, SAMPLES, cli, require, write

from placedict import NameRecord, Project
from placedict.cli import application
from placedict.store import open_store

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
}
MANUAL = "\n".join(PAGES.values())
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def commands(group=None, prefix="placedict"):
    for name, command in (group or typer.main.get_command(application())).commands.items():
        yield f"{prefix} {name}", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


def run_page(page):
    with zipfile.ZipFile("ken_all.zip", "w") as archive:
        archive.write(POSTAL / "ken_all.csv", "KEN_ALL.CSV")
    shutil.copy(SAMPLES / "invented_posts.txt", "posts.txt")
    blocks = re.findall(r"```(console|python)\n(.*?)```", PAGES[page], re.DOTALL)
    assert blocks
    for language, code in blocks:
        command = ["bash", "-ec", code] if language == "console" else [sys.executable, "-c", code]
        result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
        assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/tutorial.md", "docs/api.md"])
def test_the_pages_run(page):
    run_page(page)
    assert Path("out/user.dic").exists()


@pytest.mark.parametrize("page", ["docs/places.md", "docs/tagging.md"])
def test_the_pages_that_need_no_store_run(page):
    run_page(page)


def test_the_training_page_runs(postal):
    require(find_spec("torch"), "the train extra")
    shutil.copy(FIXTURES / "model" / "check.tsv", "labels.tsv")
    tails = {"丼": 1, "鍋": 1, "新聞": 0, "組合": 0}
    write(
        "dishes.tsv",
        "name\tlabel\n"
        + "".join(f"{head}{tail}\t{label}\n" for head in "鶏豚牛鮭鯖鰻海山冬夏" for tail, label in tails.items()),
    )
    write("menu.txt", "親子丼\n")
    run_page("docs/model.md")
    assert Project("dishes.db").status().scored == 1


def test_the_demo_shows_a_sentence_before_and_after():
    printed = cli("demo", env=os.environ | {"PLACEDICT_DB": "mine.db"}).stdout.splitlines()[-2:]
    assert all(line in PAGES["README.md"] for line in printed)
    assert not Path("mine.db").exists()


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_every_command_is_documented_and_has_an_example(name, command):
    assert name in MANUAL
    assert name in command.help.partition("Example:")[2]
    assert hasattr(command, "commands") or "--db" in [
        option for parameter in command.params for option in parameter.opts
    ]


def test_the_manual_names_only_real_options():
    real = {
        name: {option for one in command.params for option in (*one.opts, *one.secondary_opts)}
        for name, command in commands()
    }
    for line in re.findall(r"placedict [a-z]+ [^`\n|]*", MANUAL):
        name = max((name for name in real if line.startswith(f"{name} ")), key=len, default=None)
        assert name is None or set(re.findall(r"--[a-z-]+", line)) <= real[name], line


def test_every_field_table_and_method_is_documented(postal):
    assert not [field.name for field in fields(NameRecord) if f"`{field.name}`" not in PAGES["docs/api.md"]]
    assert not [name for name in vars(Project) if name[0] != "_" and f"`{name}" not in PAGES["docs/api.md"]]
    with open_store(postal.path) as db:
        assert not [name for name in db.table_names() if name[0] != "_" and f"`{name}`" not in PAGES["docs/store.md"]]


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (ROOT / page).parent.joinpath(target).exists(), f"{page}: {target}"


def test_list_keeps_its_contract(postal):
    keys = "name reading in_gazetteer count place_score is_place neighbour_ratio cluster_ratio "
    keys += "landmark_score is_landmark alias_of lat lon decision reason"
    first = json.loads(cli("list", "--json", "--search", "三小牛").stdout)
    assert [first[key] for key in keys.split()] == ["三小牛町", "ミツコウジマチ", True, *[None] * 11, "gazetteer"]


def test_a_second_build_has_nothing_to_do():
    assert "Wrote" in cli("build", POSTAL / "ken_all.csv", SAMPLES / "invented_posts.txt", "--out", "out").stderr
    said = cli("build", POSTAL / "ken_all.csv", SAMPLES / "invented_posts.txt", "--out", "out").stderr
    assert all(text in said for text in ("unchanged", "Discovery is up to date", "Scored 0 names", "out is up to date"))


def test_shell_completion():
    asked = {"_PLACEDICT_COMPLETE": "complete_bash", "COMP_WORDS": "placedict ex", "COMP_CWORD": "1"}
    assert subprocess.check_output(["placedict"], env=ENVIRONMENT | asked, text=True).split() == ["export", "explain"]
