"""What a model file says about itself, beside its weights."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

CARD_KEY = "placedict.card"
TOKENIZER_KEY = "placedict.tokenizer"
VOCABULARY_KEY = "placedict.vocabulary"

NEVER = 2.0
"""A threshold that no score reaches."""


@dataclass(frozen=True)
class InputFormat:
    """What a model was trained to read."""

    cowords: bool = False
    unidic_features: bool = False
    mecab_first: bool = False
    """Text is split by MeCab before WordPiece, as in Tohoku BERT."""


@dataclass(frozen=True)
class Card:
    input_format: InputFormat = field(default_factory=InputFormat)
    threshold: float = 0.5
    sure_threshold: float = NEVER
    """Where validation precision reached 0.98."""
    about: Mapping[str, Any] = field(default_factory=dict)
    """Training data, settings and validation figures, for people to read."""
    network: Mapping[str, Any] = field(default_factory=dict)
    """The BERT's configuration, so that training can continue."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Card":
        fields = json.loads(text)
        return cls(**fields | {"input_format": InputFormat(**fields["input_format"])})
