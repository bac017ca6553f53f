"""The review application."""

from collections.abc import Iterable
from functools import partial

from textual.app import App, SystemCommand
from textual.screen import Screen

from placedict.project import Project
from placedict.records import Queue
from placedict.tui.keys import KEYS
from placedict.tui.review_screen import ReviewScreen


class ReviewApp(App[None]):
    CSS_PATH = "review.tcss"
    TITLE = "placedict review"

    def __init__(self, project: Project, queue: Queue | None = None) -> None:
        super().__init__()
        # Opened before the terminal is taken over, so that a bad store gets a plain message.
        self.project, self.session = project, project.review(queue)

    def get_default_screen(self) -> Screen[None]:
        return ReviewScreen(self.project, self.session)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, ReviewScreen):
            for keys, action, _, description in KEYS:
                yield SystemCommand(description, f"Key: {keys.split(',')[0]}", partial(screen.run_action, action))
        yield SystemCommand("Choose a colour theme", "", self.action_change_theme)
