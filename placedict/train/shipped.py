"""Rebuilds the shipped model: two multilingual teachers are fine-tuned, then distilled into a small character BERT.

python -m placedict.train.shipped DATA_FOLDER
"""

import logging
import time
from dataclasses import replace
from pathlib import Path

import typer

from placedict.model.landmark import SHIPPED_PATH
from placedict.records import TrainSettings
from placedict.runtime.progress import Progress
from placedict.train.fit import fit
from placedict.train.shipped_data import CREDITS, ShippedData

_TEACHER = TrainSettings(unidic_features=True, freeze_embeddings=True)
TEACHERS = {
    "minilm.onnx": replace(
        _TEACHER, base="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", epochs=3, learning_rate=1e-4
    ),
    "mbert.onnx": replace(_TEACHER, base="google-bert/bert-base-multilingual-cased", epochs=2, learning_rate=5e-5),
}
STUDENT = TrainSettings(base="small", epochs=10, patience=10, learning_rate=2e-3, batch_size=256)

_log = logging.getLogger(__name__)


def rebuild(
    data: Path, fixtures: Path = Path("fixtures/model"), work: Path = Path("build/model"), out: Path = SHIPPED_PATH
) -> None:
    """Finished models are kept in WORK, and an interrupted stage resumes."""
    logging.basicConfig(format="%(message)s")
    _log.setLevel(logging.INFO)
    progress, shipped = _logged_progress(), ShippedData(data, fixtures)
    for file, settings in TEACHERS.items():
        if not (work / file).exists():
            _log.info(fit(shipped.labelled, shipped.validation, work / file, settings, progress=progress))
    broad, well_known = shipped.for_student(progress)
    about = {
        "task": "Is this name an unambiguous landmark?",
        "sources": CREDITS,
        "teachers": [f"{settings.base} (Apache-2.0)" for settings in TEACHERS.values()],
        "held_out_names_removed_from_added_data": len(shipped.removed),
    }
    student, first = replace(STUDENT, teachers=tuple(work / file for file in TEACHERS)), work / "student.onnx"
    if not first.exists():
        _log.info(fit(broad, shipped.validation, first, student, progress=progress))
    second = replace(student, base=str(first), epochs=3, learning_rate=6e-4)
    report = fit(well_known, shipped.validation, work / out.name, second, about=about, progress=progress)
    out.write_bytes(report.path.read_bytes())
    _log.info(report)


def _logged_progress() -> Progress:
    logged_at = 0.0

    def progress(task: str, done: int, total: int | None) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > 30:
            logged_at = time.monotonic()
            _log.info("%s: %s of %s", task, done, total)

    return progress


if __name__ == "__main__":
    typer.run(rebuild)
