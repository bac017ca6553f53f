"""Rebuilds the shipped model: XLM-R is fine-tuned, then distilled with some peers into a small character BERT.

python -m placedict.train.shipped DATA_FOLDER VECTORS
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
import typer

from placedict.files.fingerprints import digest
from placedict.model.landmark import SHIPPED_PATH, Model
from placedict.model.vocabulary import Vocabulary
from placedict.records import Example, TrainSettings
from placedict.runtime.progress import Progress
from placedict.train.bases import Base, WordVectors, load_base
from placedict.train.fit import fit, pretrain
from placedict.train.loop import Checkpoint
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
STUDENT = TrainSettings(base="small", epochs=10, patience=10, learning_rate=2e-3, batch_size=256)
PEER = replace(STUDENT, epochs=4)
_PRETRAINING = replace(STUDENT, pretrain_epochs=3)
_PEERS, _TEACHERS_VOTES = 10, 6
_COMPONENTS, _BYTE_STEPS_PER_DEVIATION = 64, 20

_log = logging.getLogger(__name__)


def rebuild(
    data: Path,
    vectors: Path,
    fixtures: Path = Path("fixtures/model"),
    work: Path = Path("build/model"),
    out: Path = SHIPPED_PATH,
) -> None:
    """VECTORS is the vocab folder of the ja-ginza package. Each stage is kept in WORK, and a stopped run resumes."""
    logging.basicConfig(format="%(message)s")
    _log.setLevel(logging.INFO)
    progress, shipped = _logged_progress(), ShippedData(data, fixtures)
    words, table = word_vectors(vectors, _COMPONENTS)
    in_bytes = (table * _BYTE_STEPS_PER_DEVIATION).round().clamp(-127, 127).char()
    chive, answers = WordVectors(Vocabulary.of(words), in_bytes), work / "teachers.checkpoint"

    def trained(
        file: str, on: Sequence[Example], settings: TrainSettings, start: Base | None = None, **about: object
    ) -> Path:
        if not (path := work / file).exists():
            given = partial(fit, vectors=chive, start=start, answers=answers, about=about, progress=progress)
            _log.info(given(on, shipped.validation, path, settings))
        return path

    small = _pretrained(shipped.for_pretraining(words), chive, work, progress)
    # Each is weak, but they make other mistakes than the teacher, and the average is better than any.
    peers = [
        trained(f"peer{seed}.onnx", shipped.with_half_the_well_known(seed % 2), replace(PEER, seed=seed), small)
        for seed in range(_PEERS)
    ]
    teacher = trained("teacher.onnx", shipped.labelled, TEACHER)
    taught = replace(STUDENT, teachers=(*[teacher] * _TEACHERS_VOTES, *peers))
    examples = shipped.for_student(words, Model(peers[0]), progress)
    student = trained("student.onnx", examples, taught, small)
    last = trained(
        out.name,
        examples + shipped.to_learn_by_heart(),
        replace(taught, base=str(student), epochs=3, learning_rate=1e-3),
        task="Is this name an unambiguous landmark?",
        sources=CREDITS,
        teachers=[f"{TEACHER.base} (MIT)"],
        held_out_names_removed_from_added_data=len(shipped.removed),
    )
    out.write_bytes(last.read_bytes())


def _pretrained(names: Sequence[str], vectors: WordVectors, work: Path, progress: Progress) -> Base:
    """A small BERT that has learnt to fill in the hidden characters of names."""
    torch.manual_seed(_PRETRAINING.seed)
    base = load_base(_PRETRAINING, names, cowords=False, vectors=vectors)
    checkpoint = Checkpoint(work / "pretrained.checkpoint", digest([_PRETRAINING, names]))
    pretrain(base, [(name, ()) for name in names], _PRETRAINING, checkpoint, progress)
    return base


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
