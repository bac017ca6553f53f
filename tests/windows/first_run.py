"""The installed command as a new user runs it: the demo, then every export, in a Japanese folder with a space."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path

from placedict.records import ExportFormat

PROGRAM = Path(sysconfig.get_path("scripts"), "placedict")


def placedict(*arguments, folder):
    print(ascii(arguments), flush=True)
    return subprocess.check_output([PROGRAM, *arguments], cwd=folder, encoding="utf-8")


with tempfile.TemporaryDirectory(prefix="地名 辞書") as folder:
    assert "after:  三小牛町 | から | さいアリ" in placedict("demo", folder=folder)
    assert "三軒茶屋" in placedict("tag", "--text", "三茶で飲む", folder=folder)
    for name in map(str, ExportFormat):
        placedict("export", name, "--format", name, "--db", "placedict-demo/placedict.db", folder=folder)
        written = [file for file in Path(folder, name).iterdir() if file.name != "report.txt"]
        assert any("さいアリ".encode() in file.read_bytes() for file in written), name
    placedict("export", "national", "--national", folder=folder)
    assert Path(folder, "national", "user.dic").stat().st_size > 1_000_000
