"""Tagging on all cores. Each worker also does what follows tagging, so that no spans travel back."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from placedict.records import TaggedText
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, silent
from placedict.tag.batches import Batch
from placedict.tag.recipe import Recipe

Result = TypeVar("Result")
Finish = Callable[[Batch, list[TaggedText]], Result]


def on_all_cores(
    recipe: Recipe, batches: Iterable[Batch], finish: Finish[Result], progress: Progress = silent
) -> Iterator[Result]:
    """In order. Unless the job is small, this process never loads the models."""
    done = 0
    for texts, result in parallel_map(partial(_work, recipe, finish), batches):
        yield result
        progress("Tagging texts", done := done + texts, None)


def _work(recipe: Recipe, finish: Finish[Result], batch: Batch) -> tuple[int, Result]:
    return len(batch.texts), finish(batch, recipe.tagger().tag_all(batch.texts))
