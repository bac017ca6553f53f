"""The two dialogs with several fields: filter and export."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Select

from placedict.japanese.text import normalise, printable
from placedict.records import Decision, ExportFormat, ExportOptions, NameFilter, Profile
from placedict.tui.dialogs import Dialog

_STATES: dict[str, dict[str, Any]] = {
    "any": {"decided": None, "decision": None},
    "undecided": {"decided": False, "decision": None},
    "decided": {"decided": True, "decision": None},
    **{str(decision): {"decided": None, "decision": decision} for decision in Decision},
}


def _field(label: str, widget: Widget) -> Horizontal:
    return Horizontal(Label(label), widget, classes="field")


def _select(name: str, values: Iterable[str], value: str) -> Select[str]:
    return Select(
        [(Text(printable(one or "any")), one) for one in values], value=value, allow_blank=False, compact=True, id=name
    )


class FilterForm(Dialog[NameFilter]):
    def __init__(self, wanted: NameFilter, sources: list[str], kinds: list[str]) -> None:
        super().__init__("Filter this queue")
        self._wanted, self._sources, self._kinds = wanted, sources, kinds

    def body(self) -> ComposeResult:
        wanted = self._wanted
        state = next(name for name, fields in _STATES.items() if replace(wanted, **fields) == wanted)
        yield _field("Score from", Input(str(wanted.min_score or ""), "0 to 1", compact=True, id="score"))
        yield _field(
            "Source", _select("source", dict.fromkeys(["", *self._sources, wanted.source or ""]), wanted.source or "")
        )
        yield _field("Kind", _select("kind", dict.fromkeys(["", *self._kinds, wanted.kind or ""]), wanted.kind or ""))
        yield _field("State", _select("state", _STATES, state))
        yield Button("Filter", "primary", compact=True)

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        source, kind, state = (str(self.query_one(f"#{name}", Select).value) for name in ("source", "kind", "state"))
        try:
            score = float(normalise(self.query_one(Input).value) or 0) or None
        except ValueError:
            self.notify("The score is a number from 0 to 1.", severity="error")
            return
        self.answer(replace(self._wanted, min_score=score, source=source or None, kind=kind or None, **_STATES[state]))


class ExportForm(Dialog[tuple[Path, ExportOptions]]):
    def __init__(self) -> None:
        super().__init__("Export")

    def body(self) -> ComposeResult:
        yield _field("Folder", Input("out", compact=True))
        yield _field("Format", _select("format", ExportFormat, ExportFormat.UNIDIC))
        yield _field("Profile", _select("profile", Profile, Profile.PLACES))
        yield _field("Automatic", Checkbox("Add high-scoring candidates", compact=True, id="auto"))
        yield _field("National", Checkbox("Add the built-in places", compact=True, id="national"))
        yield Button("Export", "primary", compact=True)

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        export_format, profile = (str(self.query_one(f"#{name}", Select).value) for name in ("format", "profile"))
        auto, national = (self.query_one(f"#{name}", Checkbox).value for name in ("auto", "national"))
        options = ExportOptions(ExportFormat(export_format), Profile(profile), auto, national=national)
        self.answer((Path(self.query_one(Input).value.strip() or "out").expanduser(), options))
