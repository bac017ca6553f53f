"""The manual's commands run, and every command is in the manual."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

import manual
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


def run_page(page, section=None):
    with zipfile.ZipFile("ken_all.zip", "w") as archive:
        archive.write(POSTAL / "ken_all.csv", "KEN_ALL.CSV")
    shutil.copy(SAMPLES / "invented_posts.txt", "posts.txt")
    manual.run(PAGES[page].split(f"\n## {section}\n")[1].partition("\n## ")[0] if section else PAGES[page])


def test_the_first_minute_needs_only_the_checkout():
    shutil.copytree(SAMPLES, "placedict/sample")
    manual.run(PAGES["README.md"])
    assert Path("national/user.dic").exists()
    assert not list(Path().glob("*.db"))


@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/api.md"])
def test_the_pages_run(page):
    run_page(page)
    assert Path("out/user.dic").exists()


@pytest.mark.parametrize("page", ["docs/places.md", "docs/tagging.md"])
def test_the_pages_that_need_no_store_run(page):
    run_page(page)


def test_the_analysts_recipe():
    shutil.copy(SAMPLES / "invented_survey.csv", "survey.csv")
    run_page("docs/recipes.md", "For an analyst")
    with Path("mentions.csv").open(encoding="utf-8-sig", newline="") as file:
        mentions = list(csv.DictReader(file))
    assert {row["name"] for row in mentions if row["written"] == "羽田"} == {"東京国際空港"}
    assert all(row["date"] and row["written"] != "鋸山" for row in mentions)


def test_the_search_engineers_recipe():
    write("spots.csv", dict(manual.blocks(PAGES["docs/recipes.md"]))["csv"])
    shutil.copy(SAMPLES / "invented_posts.txt", "documents.txt")
    run_page("docs/recipes.md", "For a search engineer")


def test_the_python_developers_recipe():
    run_page("docs/recipes.md", "For a Python developer")


@pytest.mark.parametrize("page", [page for page in PAGES if page.endswith(".ja.md")])
def test_a_japanese_edition_has_the_same_commands_output_and_figures(page):
    editions = PAGES[page], PAGES[page.replace(".ja.md", ".md")]
    assert manual.blocks(editions[0]) == manual.blocks(editions[1])
    japanese, english = (sorted(re.findall(r"\d+[.,]\d+|\d+%", text)) for text in editions)
    assert japanese == english


@pytest.mark.parametrize(
    ("shown", "is_true"),
    [
        ("Wrote a.csv\n...\n  12,400 rows", True),
        ("Wrote ...", True),
        ("Wrote", False),
        ("2 names", False),
        ("12,345 rows\n3 names", False),
        ("20,000 rows", False),
    ],
)
def test_shown_output_must_be_what_is_printed(shown, is_true):
    assert (not manual.missing(shown, "Wrote a.csv\n3 names\n12,345 rows\n")) is is_true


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
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            file = (ROOT / page).parent / target if target else ROOT / page
            assert file.exists(), f"{page}: {target}"
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page}: {target}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert not [page for page in PAGES if "/" in page and f"]({page})" not in PAGES["README.md"]]


def test_the_architecture_page_agrees_with_the_import_contracts():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers, *guards = settings["tool"]["importlinter"]["contracts"]

    def column(heading, number):
        rows = PAGES["docs/architecture.md"].split(f"\n| {heading} |")[1].partition("\n\n")[0].splitlines()[2:]
        return [re.findall(r"`(.+?)`", row.split("|")[number]) for row in rows]

    assert layers["exhaustive"]
    assert column("layer", 2) == [layer.split(" | ") for layer in layers["layers"]]
    assert column("library", 1) == [guard["protected_modules"] for guard in guards]
    assert [[f"placedict.{name}" for name in names] for names in column("library", 2)] == [
        guard["allowed_importers"] for guard in guards
    ]
    files = re.findall(r"`(\w+/\w+\.py)`", PAGES["docs/architecture.md"])
    assert not [file for file in files if not (ROOT / "placedict" / file).exists()]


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
    program = shutil.which("placedict", path=ENVIRONMENT["PATH"])
    asked = {"_PLACEDICT_COMPLETE": "complete_bash", "COMP_WORDS": "placedict ex", "COMP_CWORD": "1"}
    assert subprocess.check_output([program], env=ENVIRONMENT | asked, text=True).split() == ["export", "explain"]
