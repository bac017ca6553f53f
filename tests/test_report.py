"""The report and evaluate's plots, in a real browser."""

import base64
import random
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import require

from placedict.count import report
from placedict.count.groups import keyer
from placedict.count.tally import Tally
from placedict.evaluate import plots
from placedict.records import PlaceType, Span, TaggedText

require(find_spec("selenium") and shutil.which("chromium") and shutil.which("chromedriver"), "Chromium and Selenium")

PLACES = {
    "兼六園": ("金沢市", 36.562, 136.663, None),
    "金沢駅": ("金沢市", 36.578, 136.648, None),
    "和倉温泉": ("七尾市", 37.089, 136.917, None),
    "山代温泉": ("加賀市", 36.289, 136.362, 3.0),
    "白米千枚田": ("輪島市", 37.425, 137.0, None),
}
MONTHS = {"2024-01": [9, 1, 2, 2, 0], "2024-03": [2, 8, 2, 1, 1]}
POINTS, ROWS = "#map .points path", "#rows td:nth-child(2) span:first-child"
PIXEL = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")


@pytest.fixture(scope="module")
def _browser():
    from browser import Browser

    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(_browser):
    yield _browser
    assert _browser.complaints() == []
    assert _browser.requests() == []


def mention(name, municipality, lat, lon, radius, written=None):
    text = written or name
    where = (lat, lon, radius, f"石川県/{name}", PlaceType.SIGHT, "石川県", municipality)
    return TaggedText(text, [Span(0, len(text), name, "place", *where)])


def five_places():
    tally = Tally(by="date")
    for month, numbers in MONTHS.items():
        for (name, where), times in zip(PLACES.items(), numbers, strict=True):
            for _ in range(times):
                tally.add(mention(name, *where, "ケンロクエン" if name == "兼六園" else None), keyer("date")(month))
    return tally


def many_places():
    tally, chance = Tally(by="date"), random.Random(0)
    for number in range(20_000):
        where = ("金沢市", chance.gauss(36, 0.6), chance.gauss(138, 1), 2.0 if number % 3 else None)
        for _ in range(1 + 200 // (number + 1)):
            tally.add(mention(f"地点{number:05}", *where), keyer("date")(f"2024-{chance.randint(1, 12)}"))
    return tally


def map_range(browser):
    return browser.execute_script("return document.getElementById('map').layout.xaxis.range")


def trend(browser):
    return browser.execute_script("return document.getElementById('trend').data[0].y")


def search(browser, text, rows):
    browser.one("#search").send_keys(text)
    browser.until(lambda: browser.texts(ROWS) == rows)


def test_it_opens_on_the_data_and_draws_estimates_apart(browser):
    browser.open(five_places().write("out", language="en").files[0])
    west, east = map_range(browser)
    assert 135 < west < 136.36 < 137 < east < 138.5
    shapes = ["A" in point.get_attribute("d") for point in browser.all(POINTS)]
    assert shapes == [True, True, True, False, True]
    assert browser.texts("#totals dd") == ["28", "100.0%", "28", "5"]
    browser.one("#show-japan").click()
    browser.until(lambda: map_range(browser)[0] < 124)
    browser.one("#language").click()
    assert browser.one("h1").text == "地名の集計"


def test_the_table_is_sorted_searched_and_filtered(browser):
    browser.open(five_places().write("out").files[0])
    assert browser.texts(ROWS) == list(PLACES)
    browser.one("#sort-mentions").click()
    assert browser.texts(ROWS) == list(PLACES)[::-1]
    browser.one("#sort-mentions").click()
    browser.one("#group option[value='2']").click()
    assert browser.texts("#rows .mentions") == ["8", "2", "2", "1", "1"]
    browser.one("#tab-municipalities").click()
    assert (browser.texts(ROWS)[0], browser.texts("#rows .mentions")[0], len(browser.all(POINTS))) == (
        "金沢市",
        "10",
        4,
    )
    browser.one("#tab-places").click()
    search(browser, "けんろく", ["兼六園"])
    assert len(browser.all(POINTS)) == 1


def test_a_place_is_chosen_in_a_list_or_on_the_map(browser):
    from selenium.webdriver import ActionChains

    browser.open(five_places().write("out").files[0])
    assert trend(browser) == [9, 0, 2]
    assert browser.texts("#rising td:first-child, #new td:first-child") == [
        "金沢駅石川県金沢市",
        "白米千枚田石川県輪島市",
    ]
    browser.one("#rising tbody tr").click()
    assert (browser.one("#name").text, trend(browser)) == ("金沢駅", [1, 0, 8])
    browser.one("#shares").click()
    assert trend(browser) == pytest.approx([1 / 14, 0, 8 / 14])
    ActionChains(browser).move_to_element(browser.all(POINTS)[2]).pause(0.3).click().perform()
    browser.until(lambda: browser.one("#name").text == "和倉温泉")
    before = map_range(browser)
    ActionChains(browser).move_to_element(browser.one("#map")).click_and_hold().move_by_offset(
        60, 0
    ).release().perform()
    browser.until(lambda: map_range(browser)[0] < before[0])
    assert map_range(browser)[1] - map_range(browser)[0] == pytest.approx(before[1] - before[0])


def test_twenty_thousand_places(browser):
    browser.open(many_places().write("out").files[0])
    assert (len(browser.all(POINTS)), len(browser.texts(ROWS))) == (1_200, 100)
    browser.execute_script("document.getElementById('scroller').scrollTop = 1e6")
    browser.until(lambda: len(browser.texts(ROWS)) > 100)
    search(browser, "19999", ["地点19999"])
    assert len(browser.all(POINTS)) == 1


def test_users_text_stays_text(browser):
    from selenium.webdriver import ActionChains

    texts = ["<b>太</b>&lt;", "</script><!--<script>", "<img src=x.png>", "$x$ %{x} {0} $data", "__proto__"]
    tally = Tally(by="<i>$&{1}</i>", examples=True)
    for number, text in enumerate(texts):
        for _ in range(9 - number):
            tally.add(mention(text, text, 36 + number / 5, 136, None), text)
    browser.open(tally.write("out", language="en").files[0])
    assert browser.texts(ROWS) == texts
    assert browser.texts("#name, #examples li, #trend-title") == [texts[0], "Texts by <i>$&{1}</i>", texts[0]]
    assert texts[0] in browser.texts("#map .textpoint")
    assert "<b>太</b>&l…" in browser.texts("#trend .xtick")
    ActionChains(browser).move_to_element(browser.all(POINTS)[2]).perform()
    browser.until(lambda: texts[2] in "".join(browser.texts("#map .hovertext")))
    assert not browser.all("main img, main b, #trend-title i")


def test_texts_with_no_place(browser):
    tally = Tally()
    tally.add(TaggedText("楽しかった", []))
    browser.open(tally.write("out").files[0])
    assert browser.one("#empty").is_displayed()
    assert not browser.one("#detail").is_displayed()
    assert map_range(browser)[0] < 124


def test_tiles_are_fetched_only_once_they_are_switched_on(browser, monkeypatch):
    asked = []

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(PIXEL)

    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(report, "TILES", address := f"http://127.0.0.1:{server.server_port}/")
        browser.open(five_places().write("out").files[0])
        assert browser.requests() == asked == []
        browser.one("#tiles").click()
        browser.until(lambda: len(set(asked)) == len(browser.all("#map image")) > 0)
        server.shutdown()
    # The tile that has 兼六園.
    assert {"/8/225/100.png", "/9/450/200.png"} & set(asked)
    assert browser.one("#tile-credit").is_displayed()
    assert all(url.startswith(address) for url in browser.requests())


def test_evaluates_plots_are_drawn_offline(browser):
    browser.open(plots.curves(Path("f1.html"), "names", "F1", {"<b>": ([10, 100], [0.5, 0.9])}, log_x=True), ".legend")
    assert (browser.texts(".legendtext"), len(browser.all(".scatterlayer .point"))) == (["<b>"], 2)
