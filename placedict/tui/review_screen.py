"""The main screen: it turns keys into calls on the session, and redraws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer
from textual.worker import get_current_worker

from placedict.errors import NotFoundError, PlacedictError
from placedict.japanese.text import printable
from placedict.project import Project
from placedict.records import REPORT_FILE, Decision, DecisionRecord, Explanation, ExportOptions, Queue, SortKey
from placedict.review.session import ReviewSession
from placedict.review.wording import QUEUE_TITLES
from placedict.tui import keys
from placedict.tui.dialogs import Choice, Dialog, Page, Prompt
from placedict.tui.evidence_view import EvidenceView
from placedict.tui.forms import ExportForm, FilterForm
from placedict.tui.name_list import NameList
from placedict.tui.status_bar import StatusBar

Answer = TypeVar("Answer")

_REPORT_LINES = 300
_COUNT_DELAY_SECONDS = 0.15


class ReviewScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.bindings()]

    def __init__(self, project: Project, session: ReviewSession) -> None:
        super().__init__()
        self.project, self.session = project, session
        self._names, self._evidence, self._bar = NameList(session), EvidenceView(), StatusBar(session)
        self._before_search: Queue | None = None
        self._counted: object = None

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Horizontal(self._names, self._evidence)
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        self._refresh_all()

    def on_name_list_clicked(self, message: NameList.Clicked) -> None:
        with self._changing():
            self.session.move_to(message.row)
            if message.toggle:
                self.session.toggle()

    def action_move(self, rows: int) -> None:
        with self._changing():
            self.session.move_to(self.session.cursor + rows)

    def action_decide(self, decision: str) -> None:
        with self._changing():
            self._announce("", self.session.decide(Decision(decision)))

    def action_choose_decision(self) -> None:
        options = [(meaning, decision) for decision, meaning in keys.MEANINGS.items()]
        self._ask(Choice("Decide", options), self.action_decide)

    def action_undo(self) -> None:
        with self._changing():
            self._announce("Undone: ", self.session.undo(), "Nothing to undo")

    def action_redo(self) -> None:
        with self._changing():
            self._announce("Redone: ", self.session.redo(), "Nothing to redo")

    def action_edit_reading(self) -> None:
        if found := self._evidence.explanation:
            prompt = Prompt(
                f"Reading of {found.record.name}",
                found.record.reading or found.derived_reading or "",
                "In kana. Leave it empty to use the source's.",
            )
            self._ask(prompt, lambda reading: self.session.edit(reading=reading))

    def action_fix_boundaries(self) -> None:
        if found := self._evidence.explanation:
            detail = "\n".join([*found.examples[:3], "The new name is accepted as a place, and this one rejected."])
            prompt = Prompt("The whole name, and nothing more", found.record.name, detail)
            self._ask(prompt, lambda name: self.session.add(name, instead_of_current=True))

    def action_choose_formal_name(self) -> None:
        # It loads the linker's libraries, for which the first rows need not wait.
        from placedict.tui.place_picker import PlacePicker

        if found := self._evidence.explanation:
            picker = PlacePicker(found.record.name, partial(self.session.place_choices, found))
            self._ask(picker, self.session.choose_place)

    def action_split(self, number: int) -> None:
        with self._changing():
            name = self.session.split(number - 1)
            self._bar.message = f"{name} now has its own row" if name else "There is no such spelling"

    def action_add_name(self) -> None:
        self._ask(Prompt("Add a place", detail="Press l afterwards if it is a landmark."), self.session.add)

    def action_toggle(self) -> None:  # type: ignore[override]
        self.session.toggle()
        self.action_move(1)

    def action_select_cluster(self) -> None:
        with self._changing():
            self.session.select_cluster()
            self._bar.message = "" if self.session.selected else "This name is in no cluster"

    def action_select_all(self) -> None:
        with self._changing():
            self.session.select_undecided()

    def action_clear(self) -> None:
        with self._changing():
            if self.session.selected:
                self.session.selected = set()
            elif self.session.is_narrowed:
                self.session.show(self._before_search or self.session.queue)
                self._before_search = None

    def action_search(self) -> None:
        def search(text: str) -> None:
            if text:
                self._before_search = self._before_search or self.session.queue
                self.session.search(text)

        self._ask(Prompt("Search names and readings"), search)

    def action_filter(self) -> None:
        with self._changing():
            form = FilterForm(self.session.wanted, *self.session.sources_and_kinds())
            self._ask(form, lambda wanted: self.session.show(self.session.queue, wanted))

    def action_sort(self) -> None:
        options: list[tuple[str, tuple[SortKey | None, bool]]] = [("the queue's own order", (None, False))]
        options += [
            (key.replace("_", " ") + ", reversed" * reverse, (key, reverse))
            for reverse in (False, True)
            for key in SortKey
        ]
        session = self.session
        self._ask(
            Choice("Sort by", options),
            lambda order: session.show(session.queue, replace(session.wanted, sort=order[0], reverse=order[1])),
        )

    def action_choose_queue(self) -> None:
        self._before_search = None
        self._ask(Choice("Go to", [(title, queue) for queue, title in QUEUE_TITLES.items()]), self.session.show)

    def action_export(self) -> None:
        self._ask(ExportForm(), lambda answer: self._export(*answer))

    def action_help(self) -> None:
        self._show_page("Keys", keys.help_text())

    def action_toggle_dark(self) -> None:
        self.app.action_toggle_dark()

    def action_quit(self) -> None:
        self.app.exit()

    def _ask(self, dialog: Dialog[Answer], then: Callable[[Answer], object]) -> None:
        def answered(answer: Answer | None) -> None:
            if answer is not None:
                self._bar.message = ""
                with self._changing():
                    then(answer)

        # The app waits for the dialog before it reads another key, so that nothing typed ahead is lost.
        self.app.call_next(self.app.push_screen(dialog, answered))

    def _show_page(self, heading: str, content: Text) -> None:
        self.app.push_screen(Page(heading, content))

    def _announce(self, prefix: str, states: Sequence[DecisionRecord] | None, otherwise: str = "") -> None:
        subject = states and (states[0].name if len(states) == 1 else f"{len(states):,} names")
        self._bar.message = f"{prefix}{subject} → {states[0].decision or 'undecided'}" if states else otherwise

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Show the session's new state, or else the error."""
        try:
            yield
        except PlacedictError as error:
            self._complain(error)
        else:
            self._refresh_all()

    def _refresh_all(self) -> None:
        try:
            self._redraw()
        except PlacedictError as error:
            self._complain(error)
        if self.session.size is None and self._counted is not self.session.items:
            self._counted = self.session.items
            # After a pause, so that the redraw comes first.
            self.set_timer(_COUNT_DELAY_SECONDS, self._count)

    def _redraw(self) -> None:
        session, found = self.session, None
        try:
            found = session.evidence(session.current) if session.current else None
            note = session.why_queued(found) if found else self._advice()
        except NotFoundError:
            note = "This name is no longer in the store."
        self._evidence.show(found, note, session.items.get(session.current or ""))
        self._names.follow_cursor()
        self._bar.refresh()
        if found and self._evidence.preview is None:
            self._preview(found)

    def _advice(self) -> str:
        if self.session.is_narrowed:
            return "Nothing matches. Press esc to go back, or n to add a name."
        if self.session.queue is not Queue.ALL:
            return "This queue is empty. Press g for another."
        command = self.project.status().next_command
        return f"The store has no names yet. Quit with q, then run:\n\n    {command}\n\nOr press n to add one."

    def _complain(self, error: Exception) -> None:
        self.notify(printable(str(error)), severity="error", markup=False, timeout=10)

    @work(thread=True, exclusive=True, group="preview")
    def _preview(self, found: Explanation) -> None:
        preview = self.session.preview(found)
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._evidence.show_preview, found.record.name, preview)

    @work(thread=True, exclusive=True, group="count")
    def _count(self) -> None:
        # The next key that needs the store will say what is wrong with it.
        with suppress(PlacedictError):
            self.session.count()
            if not get_current_worker().is_cancelled:
                self.app.call_from_thread(self._bar.refresh)

    @work(thread=True, group="export")
    def _export(self, folder: Path, options: ExportOptions) -> None:
        def progress(task: str, done: int, total: int | None) -> None:
            self._bar.message = f"{task} {done / total:.0%}" if total else f"{task}..."
            self.app.call_from_thread(self._bar.refresh)

        try:
            report = Project(self.project.path, progress=progress).export(
                folder, format=options.format, profile=options.profile, auto=options.auto, national=options.national
            )
            lines = (folder / REPORT_FILE).read_text(encoding="utf-8").expandtabs(2).splitlines()
        except (PlacedictError, OSError) as error:
            self.app.call_from_thread(self._complain, error)
        else:
            more = [f"... and {len(lines) - _REPORT_LINES:,} more lines in {REPORT_FILE}"] * (
                len(lines) > _REPORT_LINES
            )
            content = Text(printable("\n".join([report.usage, "", *lines[:_REPORT_LINES], *more])))
            self.app.call_from_thread(self._show_page, f"Exported to {folder}", content)
        self._bar.message = ""
        self.app.call_from_thread(self._bar.refresh)
