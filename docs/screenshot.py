"""Draws docs/review.svg from the demo data."""

import asyncio
import tempfile
from pathlib import Path

from placedict.demo import run_demo
from placedict.project import Project
from placedict.tui.app import ReviewApp


async def draw(project: Project) -> None:
    async with ReviewApp(project).run_test(size=(100, 24)) as pilot:
        await pilot.press("p", "p")
        await pilot.pause(2)
        Path(__file__).with_name("review.svg").write_text(pilot.app.export_screenshot(), encoding="utf-8")


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(draw(Project(run_demo(Path(folder)).store)))
