"""The top line: the queue, the last step, progress and pace."""

from rich.text import Text
from textual.widget import Widget

from placedict.japanese.text import printable
from placedict.review.session import ReviewSession
from placedict.review.wording import QUEUE_TITLES


class StatusBar(Widget):
    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self._session, self.message = session, ""

    def render(self) -> Text:
        session = self._session
        title = f"Search: {session.wanted.search}" if session.wanted.search else QUEUE_TITLES[session.queue]
        narrowed = " (filtered)" * (session.is_narrowed and not session.wanted.search)
        size = f"{len(session.names):,}+" if session.size is None else f"{max(session.size, len(session.names)):,}"
        pace = f" · {session.pace:.1f} s each" if session.pace else ""
        right = f" {len(session.settled.intersection(session.names)):,}/{size} done{pace}"
        middle = f"{len(session.selected):,} selected" if session.selected else self.message
        line = Text.assemble((printable(title + narrowed), "bold"), "  ", printable(middle))
        line.truncate(max(0, self.size.width - len(right)), overflow="ellipsis", pad=True)
        return line + right
