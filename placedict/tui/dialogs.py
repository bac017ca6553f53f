"""Small questions: a line of text, one of a list, or a page to read."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from placedict.japanese.text import printable

Answer = TypeVar("Answer")


class Line(Input):
    async def key_enter(self, event: Key) -> None:
        """At once, since Textual would first type in the keys that wait behind it."""
        event.stop()
        await self.action_submit()


class Dialog(ModalScreen[Answer | None], Generic[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)", "Cancel")]

    def __init__(self, heading: str, detail: str = "") -> None:
        super().__init__()
        self._heading, self._detail = heading, detail

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(printable(self._heading)), classes="heading")
            if self._detail:
                yield Static(Text(printable(self._detail)), classes="detail")
            yield from self.body()

    def on_mount(self) -> None:
        # Textual would do this only after it has passed on the keys that are waiting.
        self.set_focus(next((widget for widget in self.query("*") if widget.focusable), None))

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self, answer: Answer) -> None:
        """Enter may have been pressed twice."""
        if self.app.screen is self:
            self.dismiss(answer)


class Prompt(Dialog[str]):
    def __init__(self, heading: str, value: str = "", detail: str = "") -> None:
        super().__init__(heading, detail)
        self._value = value

    def body(self) -> ComposeResult:
        yield Line(self._value, select_on_focus=False, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.answer(event.value.strip())


class Choice(Dialog[Answer]):
    def __init__(self, heading: str, options: Sequence[tuple[str, Answer]]) -> None:
        super().__init__(heading)
        self._options = options

    def body(self) -> ComposeResult:
        yield OptionList(*(Text(printable(label)) for label, _ in self._options), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._options[event.option_index][1])


class Page(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ｑ,question_mark,？,enter", "dismiss(None)", "Close")]

    def __init__(self, heading: str, content: Text) -> None:
        super().__init__(heading)
        self._content = content

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._content)
