"""Running a page of the manual as its reader would, with no shell, so that it runs on every system.

A `console` or `python` block is run. A `text` block after one is its output, or some lines of it in their order.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

_LARGE_NUMBER = re.compile(r"\d+(?:,\d{3})+")
# The postal towns change with every month's file.
_DRIFT = 0.05


def blocks(text):
    """The language and the content of each."""
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run(text):
    printed = None
    for language, content in blocks(text):
        if language == "console":
            printed = "".join(map(_command, content.splitlines()))
        elif language == "python":
            Path("example.py").write_text(content, encoding="utf-8")
            printed = _python(["-X", "utf8", "example.py"])
        elif language == "text":
            assert not missing(content, printed), f"{missing(content, printed)}\nis not in:\n{printed}"
    assert printed is not None, "there is nothing to run"


def missing(shown, printed):
    """The first line that was not printed, if any. `...` stands for anything."""
    rest = iter(printed.splitlines())
    lines = (line for line in shown.splitlines() if line != "...")
    return next((line for line in lines if not any(_is_shown_as(line, one) for one in rest)), None)


def _is_shown_as(shown, printed):
    # Columns are as wide as their widest row, which may not be shown.
    shown, printed = (" ".join(line.replace(os.sep, "/").split()) for line in (shown, printed))
    pattern = _LARGE_NUMBER.sub(r"([0-9,]+)", ".*".join(map(re.escape, shown.split("..."))))
    found = re.fullmatch(pattern, printed)
    return found and _numbers(found.groups()) == pytest.approx(_numbers(_LARGE_NUMBER.findall(shown)), rel=_DRIFT)


def _numbers(texts):
    return [int(text.replace(",", "")) for text in texts]


def _command(line):
    """Only what sh, cmd and PowerShell all read alike is allowed: words and double quotes."""
    assert not re.search(r"[|&;<>$%'`\\*(){}@#]", line), f"not the same in every shell: {line}"
    program, *arguments = shlex.split(line)
    assert program == "placedict", line
    return _python(["-m", "placedict", *arguments])


def _python(arguments):
    command = [sys.executable, *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    assert result.returncode == 0, f"{arguments}\n{result.stdout}"
    return result.stdout
