"""The keys, and the help page that is made from them."""

from functools import partial

from rich.text import Text
from textual.binding import Binding

from placedict.records import Decision

# What each key sends while a Japanese input method is on.
_WITH_IME = {
    "a": "あ",
    "u": "う",
    "e": "え",
    "o": "お",
    "slash": "／,・",
    "question_mark": "？",
    "space": "ideographic_space",
}

MEANINGS = {
    Decision.LANDMARK: "Landmark: one spot, no other use",
    Decision.PLACE: "Place: a place, but an area or several",
    Decision.AMBIGUOUS: "Ambiguous: often something else",
    Decision.REJECT: "Reject: not a place",
}
# Keys, action, name in the footer (or none), and what it does.
KEYS = (
    *((decision[0], f"decide('{decision}')", decision.title(), meaning) for decision, meaning in MEANINGS.items()),
    ("enter", "choose_decision", "", "Choose a decision from a list"),
    ("u", "undo", "Undo", "Undo, also after a restart"),
    ("U,ctrl+r", "redo", "", "Redo"),
    ("s,j,down", "move(1)", "", "Skip to the next name"),
    ("k,up", "move(-1)", "", "Go to the name above"),
    ("pagedown", "move(15)", "", "Go down a page"),
    ("pageup", "move(-15)", "", "Go up a page"),
    ("e", "edit_reading", "", "Edit the reading"),
    ("b", "fix_boundaries", "", "Fix where the name starts and ends"),
    ("m", "choose_formal_name", "", "Pick or correct the place that it stands for"),
    ("n", "add_name", "", "Add a missing name"),
    ("space", "toggle", "", "Select, to decide many at once"),
    ("c", "select_cluster", "", "Select this name's whole cluster"),
    ("ctrl+a", "select_all", "", "Select every undecided name listed"),
    ("escape", "clear", "", "Clear the selection, search or filter"),
    ("slash", "search", "Search", "Search all names and readings"),
    ("f", "filter", "", "Filter by score, source, kind or state"),
    ("o", "sort", "", "Sort"),
    ("g,tab", "choose_queue", "", "Go to another queue"),
    ("x", "export", "", "Export, and read the report"),
    ("t", "toggle_dark", "", "Switch between light and dark"),
    ("question_mark", "help", "Help", "Show these keys"),
    ("q", "quit", "Quit", "Quit; everything is already saved"),
)
_SHOWN_AS = {
    "slash": "/",
    "question_mark": "?",
    "escape": "esc",
    "down": "↓",
    "up": "↑",
    "pagedown": "pgdn",
    "pageup": "pgup",
}


def bindings() -> list[Binding]:
    def with_ime(keys: str) -> list[str]:
        full_width = [chr(ord(key) + 0xFEE0) for key in keys.split(",") if len(key) == 1]
        return [*keys.split(",")[1:], *full_width, *(_WITH_IME[key] for key in keys.split(",") if key in _WITH_IME)]

    # With priority, each key is dealt with before the next is given to a screen.
    bind = partial(Binding, priority=True)
    digits = (
        bind(f"{number},{chr(ord('０') + number)}", f"split({number})", show=False, system=True)
        for number in range(1, 10)
    )
    return [*digits] + [
        binding
        for keys, action, footer, description in KEYS
        for binding in (
            bind(keys.split(",")[0], action, footer or description, show=bool(footer), tooltip=description),
            *(bind(key, action, show=False, system=True) for key in with_ime(keys)),
        )
    ]


def help_text() -> Text:
    lines = (
        Text.assemble((" ".join(_SHOWN_AS.get(key, key) for key in keys.split(",")).ljust(10), "bold"), description)
        for keys, _, _, description in KEYS
    )
    return Text("\n").join(
        [
            *lines,
            Text.assemble(("1 to 9".ljust(10), "bold"), "Split that spelling off from its place"),
            Text.assemble(("ctrl+p".ljust(10), "bold"), "Find any command by name"),
            Text("\n* marks a known place."),
        ]
    )
