"""Small questions: a line of text, one of a list, or a page to read."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from placedict.japanese.text import printable

Answer = TypeVar("Answer")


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

    def body(self) -> ComposeResult:
        raise NotImplementedError


class Prompt(Dialog[str]):
    def __init__(self, heading: str, value: str = "", detail: str = "") -> None:
        super().__init__(heading, detail)
        self._value = value

    def body(self) -> ComposeResult:
        yield Input(self._value, select_on_focus=False, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Choice(Dialog[Answer]):
    def __init__(self, heading: str, options: Sequence[tuple[str, Answer]]) -> None:
        super().__init__(heading)
        self._options = options

    def body(self) -> ComposeResult:
        yield OptionList(*(Text(printable(label)) for label, _ in self._options), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._options[event.option_index][1])


class Page(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ｑ,question_mark,？,enter", "dismiss(None)", "Close")]

    def __init__(self, heading: str, content: Text) -> None:
        super().__init__(heading)
        self._content = content

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._content)
