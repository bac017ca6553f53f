"""Figures, as web pages that need no network. The viewer's own fonts draw the Japanese."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from plotly.graph_objects import Figure

from placedict.files.staging import staging

Curve = tuple[Any, Any]


def curves(path: Path, x_label: str, y_label: str, lines: Mapping[str, Curve], *, log_x: bool = False) -> Path:
    figure = Figure()
    for label, (xs, ys) in lines.items():
        figure.add_scatter(
            x=list(xs), y=list(ys), mode="lines+markers" if len(xs) < 30 else "lines", name=escape(label)
        )
    figure.update_xaxes(title=x_label, type="log" if log_x else "linear")
    figure.update_layout(yaxis_title=y_label, showlegend=True)
    return _written(figure, path)


def pairs(path: Path, names: Sequence[tuple[str, str]], points: Any) -> Path:
    """`points` has the shape (pairs, 2, 2)."""
    figure = Figure()
    for pair, (xs, ys) in zip(names, points.transpose(0, 2, 1).tolist(), strict=True):
        figure.add_scatter(
            x=xs, y=ys, text=pair, mode="lines+text", line_color="lightgrey", textfont_color=["royalblue", "firebrick"]
        )
    figure.update_traces(hoverinfo="text")
    title = "Prefectures (blue) and their capitals (red), by PCA"
    figure.update_layout(title=title, showlegend=False, xaxis_visible=False, yaxis_visible=False)
    return _written(figure, path)


def _written(figure: Figure, path: Path) -> Path:
    figure.update_layout(template="plotly_white", width=900, height=600)
    # Only the buttons that work offline. The camera saves an SVG.
    buttons = [["toImage", "zoom2d", "pan2d", "resetScale2d"]]
    config = {
        "modeBarButtons": buttons,
        "displaylogo": False,
        "toImageButtonOptions": {"format": "svg", "filename": path.stem},
    }
    with staging(path.parent) as scratch:
        figure.write_html(scratch / path.name, config=config, include_plotlyjs=True, div_id="figure")
    return path
