"""Figures, as SVG with real text, so that the viewer's own fonts draw the Japanese."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from placedict.files.fingerprints import fingerprint
from placedict.files.outputs import Written, write_outputs
from placedict.runtime.scratch import scratch_folder

# As it loads, matplotlib writes settings and a list of fonts, by default into the home folder.
with scratch_folder() as _settings:
    _is_ours = os.environ.setdefault("MPLCONFIGDIR", str(_settings)) == str(_settings)
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if _is_ours:
        del os.environ["MPLCONFIGDIR"]

Curve = tuple[Any, Any]


def curves(path: Path, x_label: str, y_label: str, lines: Mapping[str, Curve], *, log_x: bool = False) -> Path:
    with _axes(path) as axes:
        for label, (xs, ys) in lines.items():
            axes.plot(xs, ys, marker="o" if len(xs) < 30 else None, label=label)
        axes.set(xlabel=x_label, ylabel=y_label, xscale="log" if log_x else "linear")
        axes.grid(alpha=0.3)
        axes.legend()
    return path


def pairs(path: Path, names: Sequence[tuple[str, str]], points: Any) -> Path:
    """`points` has the shape (pairs, 2, 2)."""
    with _axes(path) as axes:
        for pair, ends in zip(names, points, strict=True):
            axes.plot(*ends.T, color="lightgrey", linewidth=0.8, zorder=0)
            for name, point, colour in zip(pair, ends, ("tab:blue", "tab:red"), strict=True):
                axes.annotate(name, point, color=colour, fontsize=8)
        axes.set(title="Prefectures (blue) and their capitals (red), by PCA", xticks=[], yticks=[])
    return path


@contextmanager
def _axes(path: Path) -> Iterator[Axes]:
    # matplotlib warns that its own font has no Japanese, though it is not the one that will draw.
    with rc_context({"svg.fonttype": "none", "text.parse_math": False}), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(7, 5), layout="constrained")
        axes = figure.add_subplot()
        yield axes
        if axes.get_xscale() == "log":
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.xaxis.set_minor_formatter("")
        with scratch_folder() as scratch:
            figure.savefig(scratch / path.name)
            write_outputs(path.parent, [scratch / path.name], _unrecorded_plots)


def _unrecorded_plots(folder: Path) -> dict[str, Written]:
    """Those that 0.1 drew."""
    drawn = (file for file in folder.glob("*.svg") if b"<dc:title>Matplotlib" in file.read_bytes()[:2_000])
    return {file.name: Written([fingerprint(file)], confirmed=False) for file in drawn}
