import gzip
import io
import zipfile
from pathlib import Path
from urllib.parse import quote_plus

import pytest
from support import by_name, write

from placedict.ingest.queries import count_terms
from placedict.store import open_store

QUERIES = {"紀尾井タワー アクセス": 3, "紀尾井タワー　行き方": 2, "渋谷 109": 1}


@pytest.fixture
def named(project):
    project.ingest(write("names.txt", "紀尾井タワー\n東京タワー\n渋谷\n"), kind="names")
    return project


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("log.txt", "".join(f"{query}\n" * count for query, count in QUERIES.items())),
        ("log.tsv", "".join(f"{query}\t{count}\n" for query, count in QUERIES.items())),
        ("log.tsv", "".join(f"{count}\t{query}\n" for query, count in QUERIES.items())),
        ("log.txt", "".join(f"{count:7} {query}\n" for query, count in QUERIES.items())),
        ("log.csv", "日付,検索語,回数\n" + "".join(f"1/2,{query},{count}\n" for query, count in QUERIES.items())),
        ("log.tsv", "検索ログ\n" + "".join(f"{query}\t{count}\n" for query, count in QUERIES.items()) + "合計\t6\n"),
        ("log.gz", gzip.compress("".join(f"{query},{count}\n" for query, count in QUERIES.items()).encode())),
    ],
)
def test_forms_of_log(named, name, content):
    (report,) = named.ingest(write(name, content), kind="queries")
    assert report.source.size in (len(QUERIES), sum(QUERIES.values()))
    assert by_name(named)["紀尾井タワー"].count == 5
    assert set(named.explain("紀尾井タワー").cowords) == {"アクセス", "行き方"}
    assert named.explain("渋谷").cowords == ("109",)


@pytest.mark.parametrize("line", ["渋谷 109\t1,200", "渋谷 109\t1200\t", "渋谷 109\t1.2E+03", "渋谷 109\t１２００"])
def test_counts_as_spreadsheets_write_them(named, line):
    named.ingest(write("log.tsv", line), kind="queries")
    assert by_name(named)["渋谷"].count == 1_200


def test_queries_without_spaces(named):
    named.ingest(write("log.txt", "東京タワーの営業時間は\n東京タワーアクセス\n"), kind="queries")
    assert set(named.explain("東京タワー").cowords) == {"営業時間", "アクセス"}


def test_ten_cowords_however_the_log_is_divided(named):
    lines = [f"渋谷 語{number}\n" for number in range(50)]
    named.ingest(write("whole.txt", "".join(lines)), kind="queries")
    whole = named.explain("渋谷").cowords
    named.forget("whole.txt")
    named.ingest(write("a.txt", "".join(lines[:20])), write("b.txt", "".join(reversed(lines[20:]))), kind="queries")
    assert len(whole) == 10
    assert named.explain("渋谷").cowords == whole


def test_a_long_log_is_shared_among_workers(named):
    named.ingest(write("log.txt", "渋谷 ランチ\n渋谷 カフェ\n" * 130_000), kind="queries")
    assert by_name(named)["渋谷"].count == 260_000
    assert set(named.explain("渋谷").cowords) == {"ランチ", "カフェ"}


def test_a_word_is_not_its_own_coword():
    assert count_terms([("渋谷 渋谷", 1)]) == (1, [("渋谷", 1, None)])


def terms(project, name, content, kind=None):
    assert project.ingest(write(name, content), kind=kind)[0].source.size == 2
    with open_store(project.path) as db:
        return dict(db.execute("SELECT term, count FROM query_terms"))


CONSOLE = "上位のクエリ,クリック数,表示回数,CTR,掲載順位\n兼六園 駐車場,12,300,4%,5.1\n金沢 ホテル,0,150,0%,9.8\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("クエリ.csv", CONSOLE),
        ("queries.txt", "query,count\n兼六園 駐車場,300\n金沢 ホテル,150\n"),
        (
            "ga4.csv",
            "# ----\n# 自由形式\n# ----\n\n検索キーワード,イベント数\n,450,総計\n"
            "兼六園 駐車場,300\n(not set),9\n金沢 ホテル,150\n\n# ----\n国,ユーザー\n日本,5\n",
        ),
        ("a.csv", "順位,検索ワード,利用者\n1,兼六園 駐車場,300\n2,金沢 ホテル,150\n"),
    ],
)
def test_reports_of_searches(project, name, content):
    assert terms(project, name, content) == {"兼六園": 300, "駐車場": 300, "金沢": 150, "ホテル": 150}


def test_search_consoles_archive(project):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("クエリ.csv", CONSOLE)
        archive.writestr("国.csv", "国,クリック数,表示回数\n日本,12,450\n韓国,1,4\n")
        archive.writestr("フィルタ.csv", "フィルタ,値\n検索タイプ,ウェブ\n")
    assert terms(project, "console.zip", content.getvalue()).keys() == {"兼六園", "駐車場", "金沢", "ホテル"}


@pytest.mark.parametrize(
    "line",
    [
        "176726160{n}\t{query}",
        "2026-01-01 10:00:0{n},u12{n},{query}",
        "2026/01/01 10:00:0{n}\t4567{n}\t{query}\t25",
        "[2026-01-01T10:00:0{n}+09:00] u12{n} {query}",
        "2026-01-01 10:00:0{n} {query}",
        '{{"time": 176726160{n}, "user": 7{n}, "q": "{query}", "hits": 25}}',
        '192.0.2.{n} - - [01/Jan/2026:10:00:00 +0900] "GET /search?page=1&q={quoted} HTTP/1.1" 200 5 "-" "A (b, c; d)"',
    ],
)
def test_no_time_or_user_is_a_term_or_a_count(project, line):
    queries = enumerate(("兼六園 駐車場", "金沢 ホテル"))
    content = "".join(line.format(n=n, query=query, quoted=quote_plus(query)) + "\n" for n, query in queries)
    assert terms(project, "access.log", content, "queries") == dict.fromkeys(("兼六園", "駐車場", "金沢", "ホテル"), 1)


def test_a_folder_of_logs_survives_rotation(project):
    project.ingest(write("logs/q.log", "兼六園 駐車場\n").parent, kind="queries")
    Path("logs/q.log").rename("logs/q.log.1")
    project.ingest(write("logs/q.log", "金沢 ホテル\n").parent, kind="queries")
    assert sorted((source.name, source.size) for source in project.sources()) == [("q.log", 1), ("q.log.1", 1)]
