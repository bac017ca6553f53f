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
        (row("三\t茶"), 1, "a tab or a no-break space"),
        (row("Zepp\xa0Tokyo"), 1, "a tab or a no-break space"),
        ("さいアリ,さいアリ,サイアリ,カスタム名詞\n" * 2, 2, "an earlier row"),
        ("# 見本\n三茶,三軒茶屋,サンゲンヂャヤ,カスタム名詞\n", 2, "do not add up"),
        ("金沢城公園,金沢 城 公園,カナザワジョウコウエン,カスタム名詞\n", 1, "3 segments have 1 readings"),
        ("東京駅,東京駅,トウキョウエキ,カスタム名詞\n", 1, "hides 東京"),
        ("ユニバ,ユニバ,ユニバ,カスタム名詞\n", 1, "it cuts"),
        ("京都,カスタム名詞,キョウト\n", 1, "it cuts"),
        ("Kアリ,4792,4792,5000,Kアリ,名詞,固有名詞,地名,一般,*,*,ケーアリ,Kアリ,*,A,*,*,*\n", 1, "not normalised"),
        (row("西東京市", cost="-3000"), 1, "it cuts"),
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


@pytest.mark.parametrize("export_format", ["unidic", "ipadic", "kuromoji", "sudachi"])
def test_our_own_exports_are_clean(postal, export_format):
    postal.export("out", format=export_format)
    assert cli("lint", "out").stdout == ""


def test_lint_passes_a_sight_whose_name_only_looks_like_a_phrase(project):
    (fault,) = project.lint(write("user.csv", row("正倉院", cost="3000") + row("会議中", cost="0")))
    assert (fault.line, "ordinary phrase" in fault.problem) == (2, True)


def test_lint_tries_a_sudachi_row_on_its_own_compounds(project):
    columns = "能登半島,4792,4792,3000,能登半島,名詞,固有名詞,地名,一般,*,*,ノトハントウ,能登半島,*,A,*,*,*\n"
    (fault,) = project.lint(write("user.csv", columns))
    assert "cuts 能登半島" in fault.problem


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


def test_ipadic_rows_may_leave_their_ids_and_add_columns(project):
    path = write("user.csv", "さいアリ,,,1000,名詞,固有名詞,地域,一般,*,*,さいアリ,サイアリ,サイアリ,自作\n")
    assert project.lint(path) == []
    assert [change.after for change in project.diff(path, ["さいアリに行く"])] == [("さいアリ",)]


def test_diff_reports_damage_beside_an_entry(project):
    path = write("user.csv", row("西東京市") + row("さいアリ"))
    split, misread = project.diff(path, ["東京都西東京市北町", "さいアリ上に立つ"])
    assert (split.entry, split.after, split.damage) == ("西東京市", ("西東京市", "北", "町"), "cuts 北町")
    assert (misread.entry, misread.damage) == ("さいアリ", "misreads 上")


def test_diff_reads_a_kuromoji_dictionary():
    write("out/userdict_ja.txt", "東京駅,東京駅,トウキョウエキ,カスタム名詞\n三茶,三茶,サンチャ,カスタム名詞\n")
    assert cli("diff", "out", input="三茶で飲む\n東京駅で会う\n", status=1).stdout.splitlines() == [
        "1: 三|茶 → 三茶  (entry 三茶)",
        "2: 東京|駅 → 東京駅  (entry 東京駅)  DAMAGE: hides 東京",
    ]


def test_diff_gives_sudachi_a_long_line_in_pieces(project):
    project.decide("さいアリ", "place")
    project.export("out", format="sudachi")
    assert [one.entry for one in project.diff("out", ["今日は晴れです。" * 2500 + "さいアリに行く"])] == ["さいアリ"]
