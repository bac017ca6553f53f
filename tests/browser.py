"""Headless Chromium, which can look up no host."""

import json
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --no-proxy-server
--disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars --window-size=1360,1150""".split()


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in (*FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", *["--no-sandbox"] * is_root):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        # Given the driver's path, Selenium does not go looking for one.
        super().__init__(options, webdriver.ChromeService(DRIVER))

    def open(self, file, ready="body[data-ready]"):
        self.get("about:blank")
        self.requests(), self.complaints()
        self.get(Path(file).resolve().as_uri())
        self.until(lambda: self.all(ready))

    def one(self, selector):
        return self.find_element("css selector", selector)

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def texts(self, selector):
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def until(self, condition):
        return WebDriverWait(self, 60, 0.05).until(lambda _: condition())

    def requests(self):
        """Those since it was last asked, other than for the page itself."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if url != self.current_url and not url.startswith(("data:", "blob:"))]

    def complaints(self):
        """Script errors, and whatever the page's security policy had to block."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]
