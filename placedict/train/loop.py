"""The optimisation loop: AdamW, early stopping, and checkpoints to resume from."""

import copy
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from placedict.files.staging import staging
from placedict.records import TrainSettings
from placedict.runtime.progress import Progress
from placedict.train.objectives import Objective

CHECKPOINT_SECONDS = 180
_WARM_UP_SHARE = 0.05
# These start from nothing, so they need a new model's pace even inside a pretrained one.
_NEW_PARTS, _NEW_LEARNING_RATE = ("features.", "category_head."), 1e-3


@dataclass
class _Position:
    step: int = 0
    best_quality: float = -1.0
    best_epoch: int = 0


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    key: str
    """A digest of the data and the settings. A checkpoint with another key is ignored."""

    def load(self) -> dict[str, Any] | None:
        state = torch.load(self.path, weights_only=True) if self.path.exists() else {}
        return state if state.get("key") == self.key else None

    def save(self, state: dict[str, Any]) -> None:
        with staging(self.path.parent) as scratch:
            torch.save(state | {"key": self.key}, scratch / self.path.name)


def reduced_precision() -> torch.autocast:
    """bfloat16 is several times as fast on processors that have it, and far slower on the rest."""
    capabilities = torch.cpu.get_capabilities()
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(capabilities.get("avx512_bf16")))


def optimise(
    objective: Objective,
    task: str,
    settings: TrainSettings,
    checkpoint: Checkpoint,
    progress: Progress,
    validate: Callable[[], float] | None = None,
) -> int:
    """Train, leave the best weights in place, and return the epoch that they come from."""
    per_epoch = -(-len(objective) // settings.batch_size)
    total = per_epoch * settings.epochs
    optimiser = _optimiser(objective, settings)
    peak_rates = [group["lr"] for group in optimiser.param_groups]
    position, best = _Position(), None
    if state := checkpoint.load():
        objective.load_state_dict(state["weights"])
        optimiser.load_state_dict(state["optimiser"])
        position, best = _Position(**state["position"]), state["best"]
    saved_at = time.monotonic()

    def save() -> None:
        weights = {"weights": objective.state_dict(), "optimiser": optimiser.state_dict(), "best": best}
        checkpoint.save(weights | {"position": asdict(position)})

    for epoch in range(position.step // per_epoch, settings.epochs):
        if validate and epoch - position.best_epoch >= settings.patience:
            break
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(objective))
        best_so_far = f" (best F1 {position.best_quality:.3f})" if best else ""
        objective.train()
        for rows in np.array_split(order, per_epoch)[position.step % per_epoch :]:
            # Seeded by step, so that a resumed run ends exactly as an unbroken one does.
            torch.manual_seed(settings.seed * total + position.step)
            pace = min((position.step + 1) / (_WARM_UP_SHARE * total), 1 - position.step / total)
            for group, peak in zip(optimiser.param_groups, peak_rates, strict=True):
                group["lr"] = peak * pace
            with reduced_precision():
                loss = objective(rows)
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            position.step += 1
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS and position.step % per_epoch:
                save()
                saved_at = time.monotonic()
            progress(f"{task}, epoch {epoch + 1}{best_so_far}", position.step - epoch * per_epoch, per_epoch)
        objective.eval()
        if validate and (quality := validate()) > position.best_quality:
            position.best_quality, position.best_epoch = quality, epoch + 1
            best = copy.deepcopy(objective.state_dict())
        save()
    objective.eval()
    if best:
        objective.load_state_dict(best)
    return position.best_epoch or settings.epochs


def _optimiser(objective: Objective, settings: TrainSettings) -> torch.optim.AdamW:
    trained = {name: weights for name, weights in objective.named_parameters() if weights.requires_grad}
    new = [trained.pop(name) for name in list(trained) if any(part in name for part in _NEW_PARTS)]
    groups = [{"params": list(trained.values()), "lr": settings.learning_rate}]
    if new:
        groups.append({"params": new, "lr": max(_NEW_LEARNING_RATE, settings.learning_rate or 0)})
    return torch.optim.AdamW(groups, fused=True)
