"""The queue. Only visible rows are drawn, so its length costs nothing."""

from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from placedict.japanese.text import printable
from placedict.records import Queue
from placedict.review.session import ReviewSession

_ROWS_AHEAD = 5


class NameList(ScrollView, can_focus=False):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"cursor", "selected", "score", "landmark", "place", "ambiguous", "reject"}

    class Clicked(Message):
        def __init__(self, row: int, *, toggle: bool) -> None:
            super().__init__()
            self.row, self.toggle = row, toggle

    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self._session = session

    def follow_cursor(self) -> None:
        if self.virtual_size.height != len(self._session.names):
            self.virtual_size = Size(0, len(self._session.names))
        around = Region(0, max(0, self._session.cursor - 2), 1, 3 + min(_ROWS_AHEAD, self.size.height // 3))
        self.scroll_to_region(around, animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        session, row, width = self._session, y + self.scroll_offset.y, self.scrollable_content_region.width
        if row >= len(session.names):
            return Strip.blank(width, self.rich_style)
        record = session.record(row)
        selected = record.name in session.selected
        on_cursor = row == session.cursor
        base = self.rich_style + self.get_component_rich_style("selected") if selected else self.rich_style
        base += self.get_component_rich_style("cursor") if on_cursor else None
        by_landmark = session.queue in (Queue.LANDMARKS, Queue.CANDIDATES) or record.place_score is None
        score = record.landmark_score if by_landmark else record.place_score
        figure = f"#{record.cluster}" if session.queue is Queue.CLUSTERS else "" if score is None else f"{score:.2f}"
        label = record.name
        if (item := session.items.get(record.name)) and item.uses:
            others = len(item.spellings) - 1
            label, figure = f"{item.formal} +{others}" if others else record.name, f"×{item.uses:,}"
        mark = (
            self.get_component_rich_style(record.decision, partial=True) if record.decision and not on_cursor else None
        )
        name = Text(printable(label))
        name.truncate(max(1, width - 5 - max(4, len(figure))), overflow="ellipsis", pad=True)
        segments = [
            Segment("+" if selected else " ", base),
            Segment(f"{(record.decision or ' ')[0].upper()} ", base + mark),
            Segment(name.plain, base + mark),
            Segment(
                f" {figure:>4} ", base if on_cursor else base + self.get_component_rich_style("score", partial=True)
            ),
        ]
        return Strip(segments, width)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (row := offset.y + self.scroll_offset.y) < len(self._session.names):
            self.post_message(self.Clicked(row, toggle=event.ctrl or event.shift or offset.x == 0))
