"""Where training starts: a pretrained BERT, an earlier placedict model, or nothing."""

import copy
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
import transformers
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer, models, normalizers

from placedict.errors import ModelError
from placedict.model.card import InputFormat
from placedict.model.encode import MAX_TOKENS, Encoder
from placedict.model.landmark import Model, find_model
from placedict.model.tokenizer_files import FIRST, MASK, SEPARATOR, UNKNOWN, load_tokenizer, with_bert_ends
from placedict.model.vocabulary import Vocabulary
from placedict.records import TrainSettings
from placedict.train.network import SUPPORTED_TYPES, Classifier

SMALL = "small"
PUBLISHED_LEARNING_RATE = 2e-5
_MAX_CHARACTERS = 6_000


class WordVectors(NamedTuple):
    vocabulary: Vocabulary | None = None
    table: torch.Tensor | None = None


NO_VECTORS = WordVectors()


@dataclass(frozen=True)
class Base:
    network: Classifier
    encoder: Encoder
    learning_rate: float
    token_dropout: float = 0.0
    """The share of tokens hidden in training. A model with no pretraining memorises its names otherwise."""

    @property
    def mask_id(self) -> int:
        vocabulary = self.encoder.tokenizer.get_vocab()
        return next(vocabulary[token] for token in (MASK, "<mask>", UNKNOWN, "<unk>") if token in vocabulary)

    def copied(self, *, cowords: bool) -> "Base":
        encoder = Encoder(
            self.encoder.tokenizer, replace(self.encoder.format, cowords=cowords), self.encoder.vocabulary
        )
        return replace(self, network=copy.deepcopy(self.network), encoder=encoder)


def load_base(
    settings: TrainSettings, texts: Iterable[str], *, cowords: bool, vectors: WordVectors = NO_VECTORS
) -> Base:
    if settings.base == SMALL:
        return _new(texts, InputFormat(cowords, unidic_features=settings.unidic_features is not False), vectors)
    if settings.base.endswith(".onnx"):
        return _continued(find_model(settings.base), cowords=cowords)
    return _pretrained(settings.base, InputFormat(cowords, unidic_features=bool(settings.unidic_features)), vectors)


def _new(texts: Iterable[str], input_format: InputFormat, vectors: WordVectors) -> Base:
    counts = Counter(character for text in texts for character in text)
    # A character seen once stays unknown, so that the model learns what to do with unknown ones.
    common = sorted(character for character, count in counts.most_common(_MAX_CHARACTERS) if count > 1)
    vocabulary = {token: index for index, token in enumerate(["[PAD]", UNKNOWN, FIRST, SEPARATOR, MASK, *common])}
    # Byte-pair encoding with no merges is the quickest way to ask tokenizers for characters.
    tokenizer = Tokenizer(models.BPE(vocabulary, [], unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence([])
    config = transformers.AutoConfig.for_model(
        "bert",
        vocab_size=len(vocabulary),
        hidden_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=256,
        hidden_dropout_prob=0.0,
        max_position_embeddings=MAX_TOKENS,
    )
    bert = transformers.AutoModel.from_config(config, add_pooling_layer=False)
    network = Classifier(bert, unidic_features=input_format.unidic_features, vectors=vectors.table)
    return Base(
        network,
        Encoder(with_bert_ends(tokenizer), input_format, vectors.vocabulary),
        learning_rate=1e-3,
        token_dropout=0.07,
    )


def _continued(path: Path, *, cowords: bool) -> Base:
    model = Model(path)
    if not model.card.network:
        raise ModelError(f"Training cannot continue from {path}: only small placedict models keep exact weights.")
    config = transformers.AutoConfig.for_model(**model.card.network)
    bert = transformers.AutoModel.from_config(config, add_pooling_layer=False)
    weights = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in onnx.load(path).graph.initializer}
    network = Classifier(bert, unidic_features=model.card.input_format.unidic_features, vectors=weights.get("vectors"))
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    input_format = replace(model.card.input_format, cowords=cowords or model.card.input_format.cowords)
    encoder = Encoder(model.encoder.tokenizer, input_format, model.encoder.vocabulary)
    return Base(network, encoder, learning_rate=1e-4, token_dropout=0.07)


def _pretrained(name: str, input_format: InputFormat, vectors: WordVectors) -> Base:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        folder = Path(name if Path(name).is_dir() else snapshot_download(name, allow_patterns=["*.json", "vocab.txt"]))
        model_type = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False).model_type
        if model_type not in SUPPORTED_TYPES:
            raise ModelError(f"{name} is a {model_type} model. Choose one of: {', '.join(SUPPORTED_TYPES)}.")
        tokenizer, mecab_first = load_tokenizer(folder)
        bert = transformers.AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
    except ModelError:
        raise
    except Exception as error:  # The hub client's errors have no common base.
        raise ModelError(
            f"The base model {name} could not be loaded ({str(error).strip().splitlines()[0]}). "
            "With no network, give a folder, or use --base landmark.onnx or --base small."
        ) from None
    network = Classifier(bert, unidic_features=input_format.unidic_features, vectors=vectors.table)
    encoder = Encoder(tokenizer, replace(input_format, mecab_first=mecab_first), vectors.vocabulary)
    return Base(network, encoder, PUBLISHED_LEARNING_RATE)
