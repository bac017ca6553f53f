"""Rebuilds the shipped model: a multilingual teacher is fine-tuned, then distilled into a small character BERT.

python -m placedict.train.shipped DATA_FOLDER VECTORS
"""

import logging
import time
from dataclasses import replace
from pathlib import Path

import typer

from placedict.model.landmark import SHIPPED_PATH
from placedict.model.vocabulary import Vocabulary
from placedict.records import TrainSettings
from placedict.runtime.progress import Progress
from placedict.train.bases import WordVectors
from placedict.train.fit import fit
from placedict.train.shipped_data import CREDITS, ShippedData
from placedict.train.word_vectors import word_vectors

TEACHER = TrainSettings(
    base="FacebookAI/xlm-roberta-base",
    epochs=2,
    learning_rate=6e-5,
    batch_size=128,
    unidic_features=True,
    freeze_embeddings=True,
)
STUDENT = TrainSettings(base="small", epochs=8, patience=8, learning_rate=2e-3, batch_size=256)
_COMPONENTS, _BYTE_STEPS_PER_DEVIATION = 64, 20

_log = logging.getLogger(__name__)


def rebuild(
    data: Path,
    vectors: Path,
    fixtures: Path = Path("fixtures/model"),
    work: Path = Path("build/model"),
    out: Path = SHIPPED_PATH,
) -> None:
    """VECTORS is the vocab folder of the ja-ginza package. The teacher is kept in WORK, and a stopped run resumes."""
    logging.basicConfig(format="%(message)s")
    _log.setLevel(logging.INFO)
    progress, shipped, teacher = _logged_progress(), ShippedData(data, fixtures), work / "teacher.onnx"
    words, table = word_vectors(vectors, _COMPONENTS)
    in_bytes = (table * _BYTE_STEPS_PER_DEVIATION).round().clamp(-127, 127).char()
    pretrained = WordVectors(Vocabulary.of(words), in_bytes)
    examples = shipped.for_student(words, progress)
    if not teacher.exists():
        _log.info(fit(shipped.labelled, shipped.validation, teacher, TEACHER, vectors=pretrained, progress=progress))
    about = {
        "task": "Is this name an unambiguous landmark?",
        "sources": CREDITS,
        "teachers": [f"{TEACHER.base} (MIT)"],
        "held_out_names_removed_from_added_data": len(shipped.removed),
    }
    student, made = replace(STUDENT, teachers=(teacher,)), work / out.name
    _log.info(fit(examples, shipped.validation, made, student, vectors=pretrained, about=about, progress=progress))
    out.write_bytes(made.read_bytes())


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
