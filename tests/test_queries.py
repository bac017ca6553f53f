import gzip

import pytest
from support import by_name, write

from placedict.ingest.queries import count_terms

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
