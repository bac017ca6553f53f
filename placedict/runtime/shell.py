"""The user's shell: the commands that are printed for it, and the work that it leaves to us on Windows."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator

# No shell changes these. A full-width space is not among them, since PowerShell takes it for a space.
_PLAIN = re.compile(rf"[\w.:=/{re.escape(os.sep)}-]+")


def command_line(*arguments: object) -> str:
    return " ".join(word if _PLAIN.fullmatch(word) else _quoted(word) for word in map(str, arguments))


def _quoted(word: str) -> str:
    """Double quotes are the one form that cmd and PowerShell share."""
    return '"' + word.replace('"', '""') + '"' if sys.platform == "win32" else shlex.quote(word)


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """With *.csv and ~/ filled in, as sh would have done.

    Typer's own way would also change the text 100%% or ~三茶, and take data[1].csv for data1.csv.
    """
    is_text = False
    for argument in arguments:
        if not is_text and argument.startswith(("~/", f"~{os.sep}")):
            argument = os.path.expanduser(argument)  # noqa: PTH111
        is_a_pattern = not is_text and ("*" in argument or "?" in argument)
        files = sorted(glob.glob(argument.replace("[", "[[]"), recursive=True)) if is_a_pattern else []  # noqa: PTH207
        yield from files or [argument]
        is_text = argument == "--text"
