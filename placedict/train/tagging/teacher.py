"""The teacher: XLM-RoBERTa with a head that tags each character, since its tokens do not end where names do."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from placedict.japanese.offsets import SPACE
from placedict.model.tags import TAGS
from placedict.numeric.arrays import Matrix
from placedict.train.tagging import loop
from placedict.train.tagging.lines import Line, Lines

BASE = "FacebookAI/xlm-roberta-base"
LONGEST_LINE = 300
_FROZEN_LAYERS = 3
_WIDTH, _CHARACTERS, _FURTHEST = 256, 4_096, 5
_TOKENS_TO_TRAIN, _TOKENS_TO_LABEL = 1_000, 2_000


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        # Drawing the attention's dropout takes a CPU nearly as long as the attention.
        self.body = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.05
        )
        for part in (self.body.embeddings, *self.body.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False).to(torch.bfloat16)
        self.narrow = nn.Linear(self.body.config.hidden_size, _WIDTH)
        self.position = nn.Embedding((_FURTHEST + 1) ** 2, _WIDTH)
        self.character = nn.Embedding(_CHARACTERS, _WIDTH)
        nn.init.normal_(self.position.weight, std=0.3)
        nn.init.normal_(self.character.weight, std=0.05)
        self.beside = nn.Linear(3 * _WIDTH, _WIDTH)
        self.tags = nn.Linear(_WIDTH, TAGS)

    def forward(self, texts: Sequence[str]) -> torch.Tensor:
        encoded = self._encoded(texts, padding=True, return_tensors="pt", return_offsets_mapping=True)
        states = self.narrow(self.body(encoded["input_ids"], attention_mask=encoded["attention_mask"])[0])
        layout = np.zeros((3, len(texts), max(map(len, texts))), dtype=np.int64)
        for row, (text, offsets) in enumerate(zip(texts, encoded["offset_mapping"].tolist(), strict=True)):
            layout[2, row, : len(text)] = [ord(character) % _CHARACTERS for character in text]
            for token, (start, end) in enumerate(offsets):
                for at in range(start, end):
                    layout[0, row, at] = token
                    layout[1, row, at] = min(at - start, _FURTHEST) * (_FURTHEST + 1) + min(end - at, _FURTHEST)
        tokens, positions, characters = torch.from_numpy(layout)
        own = states[torch.arange(len(texts))[:, None], tokens] + self.position(positions) + self.character(characters)
        own = nn.functional.pad(own * (positions > 0)[..., None], (0, 0, 1, 1))
        three = torch.cat([own[:, :-2], own[:, 1:-1], own[:, 2:]], -1)
        logits: torch.Tensor = self.tags(nn.functional.gelu(self.beside(three)))
        return logits

    def learn(self, lines: Sequence[Line], rate: float, checkpoint: Path) -> None:
        lines = [line for line in lines if len(line.text) <= LONGEST_LINE and not line.is_for_validation]
        head = [one for name, one in self.named_parameters() if not name.startswith("body")]
        body = [one for one in self.body.parameters() if one.requires_grad]
        groups: list[dict[str, Any]] = [{"params": body}, {"params": head, "lr": 20 * rate}]
        optimiser = torch.optim.AdamW(groups, rate, fused=True)

        def loss_of(rows: list[int]) -> torch.Tensor:
            targets = pad_sequence([torch.from_numpy(loop.targets_of(lines[row])) for row in rows], batch_first=True)
            return loop.tag_loss(self([lines[row].text for row in rows]), targets)

        batches = loop.batches_by_length(self._lengths(lines), _TOKENS_TO_TRAIN, random.Random(checkpoint.stem))
        loop.train(self, [optimiser], batches, loss_of, checkpoint)

    def label(self, lines: Sequence[Line]) -> list[Matrix]:
        """For each line, the probability of each tag at each character."""
        return [rows for _, rows in sorted(self._labelled(lines), key=lambda pair: pair[0])]

    @torch.inference_mode()
    def _labelled(self, lines: Sequence[Line]) -> Iterator[tuple[int, Matrix]]:
        for rows in loop.batches_by_length(self._lengths(lines), _TOKENS_TO_LABEL, random.Random(0)):
            with torch.autocast("cpu", torch.bfloat16):
                found = self([lines[row].text for row in rows]).float().softmax(-1).numpy()
            yield from ((row, one[: len(lines[row].text)]) for row, one in zip(rows, found, strict=True))

    def _lengths(self, lines: Sequence[Line]) -> list[int]:
        return list(map(len, self._encoded([line.text for line in lines])["input_ids"]))

    def _encoded(self, texts: Sequence[str], **options: object) -> dict[str, torch.Tensor]:
        encoded: dict[str, torch.Tensor] = self.tokenizer([text.replace(SPACE, " ") for text in texts], **options)
        return encoded


def taught(lines: Lines, work: Path) -> Teacher:
    """Formal text first. Lines with no label are many and easy, so the later passes see only some of them."""
    teacher, rng = Teacher(), random.Random(0)
    teacher.learn(lines.by_people, 6e-5, work / "teacher_formal.pt")
    teacher.learn(lines.by_people, 4e-5, work / "teacher_formal_again.pt")
    informal = [line for line in lines.by_model if line.labels or rng.random() < 0.45]
    teacher.learn([*lines.by_people, *informal], 5e-5, work / "teacher_mixed.pt")
    informal = [line for line in lines.by_model if rng.random() < (0.6 if line.labels else 0.25)]
    formal = [line for line in lines.by_people if line.labels or rng.random() < 0.4]
    teacher.learn([*formal, *informal, *lines.written], 3e-5, work / "teacher.pt")
    return teacher.bfloat16()
