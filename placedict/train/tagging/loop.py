"""The training loop that the teacher and the recogniser share, and how either is measured."""

import logging
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from placedict.model.tags import TAGS, spans_of, tags_of
from placedict.numeric.arrays import Matrix
from placedict.train.tagging.lines import Line

Batch = TypeVar("Batch")

# A team or a dish that is called after a place is not a place, but the label is less sure.
_DOUBTFUL_WEIGHT = 0.3
_WARM_UP = 0.06
_CHECKPOINT_SECONDS, _LOG_SECONDS = 240, 60
_log = logging.getLogger(__name__)


def targets_of(line: Line) -> Matrix:
    """For each character, the weight of each tag."""
    targets = np.eye(TAGS, dtype=np.float32)[tags_of(len(line.text), line.places)]
    for label in line.labels:
        if label.type == "EITHER":
            targets[label.start : label.end] *= _DOUBTFUL_WEIGHT
    return targets


def batches_by_length(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches of at most `size` positions, with little padding."""
    batches: list[list[int]] = [[]]
    for row in sorted(range(len(lengths)), key=lambda row: (lengths[row], rng.random())):
        if batches[-1] and (len(batches[-1]) + 1) * lengths[row] > size:
            batches.append([])
        batches[-1].append(row)
    rng.shuffle(batches)
    return batches


def train(
    network: torch.nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], torch.Tensor],
    checkpoint: Path,
) -> None:
    """One pass, with the rate rising and then falling to nothing. It resumes, and a finished pass is only loaded."""
    rates = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    done = 0
    if checkpoint.exists():
        done, weights, states = torch.load(checkpoint)
        network.load_state_dict(weights, strict=False)
        done = done if states else len(batches)
        for optimiser, state in zip(optimisers, states, strict=False):
            optimiser.load_state_dict(state)
        rates = list(zip((one for each in optimisers for one in each.param_groups), (r for _, r in rates), strict=True))
    network.train()
    dense = [one for optimiser in optimisers[:1] for group in optimiser.param_groups for one in group["params"]]
    saved_at = logged_at = time.monotonic()
    losses = []
    for step in range(done, len(batches)):
        share = (step + 1) / len(batches)
        for group, rate in rates:
            group["lr"] = rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP) + 0.01)
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of(batches[step])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - logged_at > _LOG_SECONDS:
            _log.info("%s: step %d of %d, loss %.4f", checkpoint.stem, step + 1, len(batches), np.mean(losses))
            logged_at, losses = time.monotonic(), []
        if share == 1 or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
            learnt = {name: one.detach() for name, one in network.named_parameters() if one.requires_grad}
            states = [optimiser.state_dict() for optimiser in optimisers if share < 1]
            torch.save((step + 1, learnt, states), partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
            saved_at = time.monotonic()
    network.eval()


def is_finished(checkpoint: Path) -> bool:
    """Only an unfinished one keeps the optimisers' states."""
    return checkpoint.exists() and not torch.load(checkpoint, mmap=True)[2]


def tag_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    return -(logits.float().log_softmax(-1) * targets).sum() / targets.sum()


def f1_by_source(lines: Sequence[Line], probabilities: Iterable[Matrix], threshold: float) -> dict[str, float]:
    """Of exact spans. One that touches a doubtful label does not count."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line, rows in zip(lines, probabilities, strict=True):
        doubtful = [label for label in line.labels if label.type == "EITHER"]
        found = {
            (start, end)
            for start, end, *_ in spans_of(rows, threshold)
            if not any(label.start < end and start < label.end for label in doubtful)
        }
        wanted = {(start, end) for start, end, _ in line.places}
        for source in (line.source, "all"):
            counts[source].update(right=2 * len(found & wanted), both=len(found) + len(wanted))
    return {source: round(count["right"] / max(count["both"], 1), 3) for source, count in sorted(counts.items())}
