"""Commands that are printed for the user to paste."""

import re
import shlex
import sys

# cmd and PowerShell both leave these alone. Each takes a full-width space for a space.
_PLAIN = re.compile(r"[\w.:=/\\-]+")


def command_line(*arguments: object) -> str:
    """For this system's shell. On Windows, double quotes are the one form that cmd and PowerShell share."""
    words = map(str, arguments)
    if sys.platform == "win32":
        return " ".join(word if _PLAIN.fullmatch(word) else '"' + word.replace('"', '""') + '"' for word in words)
    return shlex.join(words)
