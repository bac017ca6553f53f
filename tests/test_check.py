import json

import pytest
from support import cli, write

from placedict import InputError


def row(surface="三茶", cost="3000", context_id="4792", columns=26):
    features = ["名詞", "固有名詞", "地名", "一般", *["*"] * 30][:columns]
    return ",".join([surface, context_id, context_id, cost, *features]) + "\n"


@pytest.mark.parametrize(
    ("content", "line", "problem"),
    [
        ("\ufeff" + row(), 1, "byte-order mark"),
        (row().replace("\n", "\r\n"), 1, "CRLF"),
        (row().encode("cp932"), 1, "compiled as UTF-8"),
        (row() + "\n" + row("ハマスタ"), 2, "blank line"),
        (row(cost="40000"), 1, "wraps round to -25536"),
        (row(cost="abc"), 1, "not a whole number"),
        (row(cost=""), 1, "not a whole number"),
        (row(context_id="9999"), 1, "not in this dictionary"),
        (row(context_id="1293"), 1, "means 動詞"),
        (row() + row("ハマスタ", columns=27) + row("さいアリ"), 2, "31 columns"),
        (row() + row("ハマスタ", columns=9) + row("さいアリ"), 2, "13 columns"),
        (row() + row("Zepp,Tokyo") + row("さいアリ"), 2, "31 columns"),
        (row("三茶 "), 1, "outer space"),
        (row("長" * 3_000), 1, "over 8 KB"),
        (row() * 256, 256, "more than 255"),
        (row("番組", cost="0"), 1, "ordinary word"),
        (row("京都", cost="-9000"), 1, "it cuts"),
        (row("ユニバ", cost="-20000"), 1, "cuts ユニバ"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_lint(project, content, line, problem):
    (fault,) = project.lint(write("user.csv", content))
    assert fault.line == line
    assert problem in fault.problem


@pytest.mark.parametrize("export_format", ["unidic", "ipadic"])
def test_our_own_exports_are_clean(postal, export_format):
    postal.export("out", format=export_format)
    assert cli("lint", "out/user.csv").stdout == ""


def test_diff_names_the_entry_and_fails_on_damage():
    write("user.csv", row("京都", cost="-9000") + row())
    harmless = cli("diff", "user.csv", input="今日は晴れ\n三茶で飲む\n")
    assert harmless.stdout == "2: 三|茶 → 三茶  (entry 三茶)\n"
    cli("diff", "user.csv", "--strict", input="三茶で飲む\n", status=1)
    change = json.loads(cli("diff", "user.csv", write("text.txt", "東京都に住む\n"), "--json", status=1).stdout)
    assert change == {
        "line": 1,
        "entry": "京都",
        "before": ["東京", "都"],
        "after": ["東", "京都"],
        "damage": "cuts 東京",
    }


def test_diff_refuses_a_dictionary_that_would_misbehave(project):
    with pytest.raises(InputError, match="line 1: the cost 40000 wraps"):
        list(project.diff(write("user.csv", row(cost="40000")), ["三茶"]))
