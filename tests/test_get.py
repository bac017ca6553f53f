"""`get`, against a server on this machine."""

import http.server
import io
import threading
import zipfile
from pathlib import Path

import pytest
from support import POSTAL, by_name, cli

from placedict import DownloadError, NotFoundError
from placedict.ingest import download

TOWNS = "都道府県名,市区町村名,大字町丁目名,大字町丁目名ローマ字,緯度,経度\n石川県,金沢市,{},A,36.52,136.67\n"


@pytest.fixture
def server(monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.write(POSTAL / "utf_ken_all.csv", "utf_ken_all.csv")

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            content = served.files.get(self.path[1:])
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", str(len(content or b"") + served.missing))
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.files = {"utf_ken_all.zip": archive.getvalue(), "latest.csv": TOWNS.format("三小牛町").encode()}
        served.missing, served.url = 0, f"http://127.0.0.1:{served.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        served.shutdown()


def test_the_list_has_terms_and_makes_nothing():
    listed = cli("get").stdout
    assert all(one.name in listed and one.terms in listed for one in download.DOWNLOADS)
    assert not list(Path().iterdir())


def test_downloads_are_ingested_and_a_new_edition_replaces_the_old(project, server):
    assert "CC BY 4.0" in cli("get", "postal", "towns", "--mirror", server.url).stderr
    assert (by_name(project)["三小牛町"].reading, by_name(project)["三小牛町"].lat) == ("ミツコウジマチ", 36.52)
    server.files["latest.csv"], tasks = TOWNS.format("新しい町").encode(), []
    project.progress = lambda *report: tasks.append(report)
    postal, towns = project.get("postal", "towns", mirror=server.url)
    assert (postal.unchanged, towns.added, len(project.sources())) == (True, ("新しい町",), 2)
    assert ("Downloading latest.csv", *[len(server.files["latest.csv"])] * 2) in tasks


@pytest.mark.parametrize("fault", ["missing", "cut short", "a web page", "another table", "too large"])
def test_a_failure_names_the_page_and_changes_nothing(project, server, monkeypatch, fault):
    answers = {"missing": None, "a web page": b"<html>Sign in</html>", "another table": b"name,lat,lon\na,1,2\n"}
    server.files["latest.csv"] = answers.get(fault, server.files["latest.csv"])
    server.missing = 10 * (fault == "cut short")
    if fault == "too large":
        monkeypatch.setattr(download, "MAX_BYTES", 50)
    with pytest.raises(DownloadError, match=r"by hand from https://"):
        project.get("postal", "towns", mirror=server.url)
    assert not list(Path().iterdir())


def test_an_unknown_name(project, server):
    with pytest.raises(NotFoundError, match="postal, towns, geonames"):
        project.get("postal", "town", mirror=server.url)
