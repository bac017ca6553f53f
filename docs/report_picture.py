"""Takes docs/report.png from the demo. It needs the test-pipelines extra, Chromium and a Japanese font."""

import sys
import tempfile
from pathlib import Path

from placedict.demo import run_demo

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))

if __name__ == "__main__":
    from browser import Browser

    with tempfile.TemporaryDirectory() as folder, Browser() as browser:
        browser.set_window_size(1360, 1280)
        browser.open(run_demo(Path(folder)).counted.files[0])
        browser.one("#rising tbody tr").click()
        browser.one("body").screenshot(str(DOCS / "report.png"))
