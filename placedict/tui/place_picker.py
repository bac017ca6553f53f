"""Choosing the place that a name stands for, from a list that follows what is typed."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from placedict.japanese.text import printable
from placedict.review import describe
from placedict.review.choices import PlaceChoice
from placedict.tui.dialogs import Dialog

NO_OTHER_NAME = PlaceChoice("")


class PlacePicker(Dialog[PlaceChoice]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "move(1)"), Binding("up", "move(-1)")]

    def __init__(self, name: str, find: Callable[[str], Sequence[PlaceChoice]]) -> None:
        super().__init__(f"{name} stands for")
        self._find, self._list = find, OptionList(compact=True)
        self._list.can_focus = False
        self._choices: list[PlaceChoice] = []

    def body(self) -> ComposeResult:
        yield Input(placeholder="Type a name or a reading to search", compact=True)
        yield self._list

    def on_mount(self) -> None:
        self._offer("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value.strip())

    def on_input_submitted(self) -> None:
        self.answer(self._choices[self._list.highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index])

    def action_move(self, rows: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + rows) % len(self._choices)

    def _offer(self, search: str) -> None:
        self._choices = [*self._find(search), *[NO_OTHER_NAME] * (not search)]
        self._list.set_options(Text(printable(_label(choice))) for choice in self._choices)
        self._list.highlighted = 0


def _label(choice: PlaceChoice) -> str:
    if choice is NO_OTHER_NAME:
        return "Nothing else: it is a name in its own right"
    return f"{choice.formal}  {describe.whereabouts(choice.place) if choice.place else '(a place of your own)'}"
