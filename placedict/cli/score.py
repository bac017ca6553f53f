"""placedict score."""

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db, ModelPath


def score(model: ModelPath = None, db: Db = STORE) -> None:
    """Score which names are unambiguous landmarks.

    Example: placedict score --model landmark.onnx
    """
    with console.working_on(db) as project:
        report = project.score(model)
    reports.scored(report)
