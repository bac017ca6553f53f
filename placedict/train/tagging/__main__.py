"""Rebuilds the shipped recogniser and linker."""

import logging
from pathlib import Path

import typer

from placedict.link import linker
from placedict.model import recogniser
from placedict.train.tagging.lines import Lines
from placedict.train.tagging.linker import fit_linker
from placedict.train.tagging.recogniser import Distillation


def rebuild(
    data: Path, vectors: Path, fixtures: Path = Path("fixtures/tagging"), work: Path = Path("build/tagging")
) -> None:
    """VECTORS is the vocab folder of the ja-ginza package. Steps are kept in WORK, so a stopped run resumes."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("placedict").setLevel(logging.INFO)
    work.mkdir(parents=True, exist_ok=True)
    lines = Lines(data, fixtures)
    Distillation(lines, vectors, work).final_student(work / "recogniser.onnx")
    fit_linker(lines.by_model, data / "gazetteers", work, work / "linker.onnx")
    for shipped in (recogniser.SHIPPED_PATH, linker.SHIPPED_PATH):
        shipped.write_bytes((work / shipped.name).read_bytes())


if __name__ == "__main__":
    typer.run(rebuild)
