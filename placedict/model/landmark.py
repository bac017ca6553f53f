"""A landmark classifier on ONNX Runtime."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from placedict.errors import ModelError
from placedict.files.fingerprints import digest, fingerprint
from placedict.model.card import CARD_KEY, TOKENIZER_KEY, VOCABULARY_KEY, Card, InputFormat
from placedict.model.encode import Encoded, Encoder
from placedict.model.session import open_session
from placedict.model.tokenizer_files import load_tokenizer
from placedict.model.vocabulary import Vocabulary
from placedict.numeric.arrays import Floats, Ids
from placedict.numeric.learning import sigmoid
from placedict.records import ModelInfo, ModelInput, StrPath
from placedict.runtime.parallel import CORES
from placedict.runtime.progress import Progress, silent

SHIPPED_NAME = "landmark.onnx"
SHIPPED_PATH = Path(__file__).with_name(SHIPPED_NAME)

# Smaller models are quick enough as they are, and lose more to rounding.
LARGE_MODEL_BYTES = 50_000_000
# Few enough that the cores soon have work, and that an interruption loses a few seconds at most.
CHUNK_SIZE = 2048
_TOKENS_PER_BATCH = 512
_LANDMARK_LABELS = ("landmark", "1", "true", "yes", "positive")


def find_model(path: StrPath | None) -> Path:
    """The model file meant by `path`. None, or the bare name landmark.onnx with no such file, is the shipped one."""
    if path is None or (str(path) == SHIPPED_NAME and not Path(path).exists()):
        return SHIPPED_PATH
    file = Path(path, "model.onnx") if Path(path).is_dir() else Path(path)
    if not file.is_file():
        raise ModelError(f"There is no model at {file}. Check the path, or leave out --model to use the shipped one.")
    return file


@dataclass
class _Pending:
    size: int
    batches: list[tuple[Ids, Future[Floats]]]

    def logits(self) -> Floats:
        logits = np.empty(self.size)
        for rows, future in self.batches:
            logits[rows] = future.result()
        return logits


class Model:
    """A file that `placedict train` wrote, or a BERT classifier that Optimum exported."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._positive_column = 1
        try:
            self._session = open_session(path)
            metadata = self._session.get_modelmeta().custom_metadata_map
            self._input_names = {node.name for node in self._session.get_inputs()}
            if "input_ids" not in self._input_names:
                raise ValueError("it does not read text")
            if CARD_KEY in metadata:
                self.card, tokenizer = Card.from_json(metadata[CARD_KEY]), Tokenizer.from_str(metadata[TOKENIZER_KEY])
            else:
                self.card, tokenizer = self._adopt_export()
            vocabulary = Vocabulary.from_text(metadata[VOCABULARY_KEY]) if VOCABULARY_KEY in metadata else None
            self.encoder = Encoder(tokenizer, self.card.input_format, vocabulary)
            self._check(tokenizer.get_vocab_size())
        except ModelError:
            raise
        except Exception as error:  # ONNX Runtime and tokenizers raise plain Exceptions.
            raise ModelError(
                f"{path} is damaged or is not a BERT classifier ({str(error).strip().splitlines()[0]}). "
                "Give a file from `placedict train`, or an Optimum text-classification export."
            ) from None
        self.info = ModelInfo(
            name=path.name,
            fingerprint=digest([fingerprint(path), tokenizer.to_str(), self._positive_column]),
            threshold=self.card.threshold,
            sure_threshold=self.card.sure_threshold,
            takes_cowords=self.card.input_format.cowords,
            shipped=path == SHIPPED_PATH,
        )

    def scores(self, inputs: Sequence[ModelInput], progress: Progress = silent) -> Floats:
        """The probability that each name is an unambiguous landmark."""
        return probabilities(self.logits(inputs, "Scoring", progress))

    def logits(self, inputs: Sequence[ModelInput], task: str = "Scoring", progress: Progress = silent) -> Floats:
        chunks = (inputs[start : start + CHUNK_SIZE] for start in range(0, len(inputs), CHUNK_SIZE))
        logits, done = np.empty(len(inputs)), 0
        for chunk, chunk_logits in self.stream(chunks):
            logits[done : done + len(chunk)] = chunk_logits
            done += len(chunk)
            progress(task, done, len(inputs))
        return logits

    def stream(self, chunks: Iterable[Sequence[ModelInput]]) -> Iterator[tuple[Sequence[ModelInput], Floats]]:
        """Each chunk with its logits. The next chunk is encoded while the cores work on this one."""
        pool = ThreadPoolExecutor(CORES)
        try:
            previous: tuple[Sequence[ModelInput], _Pending] | None = None
            for chunk in chunks:
                encoded = self.encoder.encode(chunk)
                batches = [(rows, pool.submit(self._run, encoded, rows)) for rows in encoded.batches(_TOKENS_PER_BATCH)]
                if previous:
                    yield previous[0], previous[1].logits()
                previous = chunk, _Pending(len(chunk), batches)
            if previous:
                yield previous[0], previous[1].logits()
        finally:
            pool.shutdown(cancel_futures=True)

    def _run(self, encoded: Encoded, rows: Ids) -> Floats:
        positions = encoded.positions(rows)
        logits = self._raw_logits(encoded.ids[positions], encoded.features[positions])
        if logits.shape[1] == 1:
            return logits[:, 0]
        return logits[:, self._positive_column] - logits[:, 1 - self._positive_column]

    def _raw_logits(self, ids: Ids, features: Ids) -> Floats:
        feeds = {
            "input_ids": ids,
            "feature_ids": features,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        outputs = self._session.run(None, {name: feeds[name] for name in self._input_names & feeds.keys()})
        return np.asarray(outputs[0], dtype=np.float64)

    def _adopt_export(self) -> tuple[Card, Tokenizer]:
        """Read what Optimum leaves beside a model. Nothing says how it was trained, so it gets no co-words."""
        tokenizer, mecab_first = load_tokenizer(self.path.parent)
        config = self.path.with_name("config.json")
        labels = json.loads(config.read_text(encoding="utf-8")).get("id2label", {}) if config.exists() else {}
        if str(labels.get("0")).lower() in _LANDMARK_LABELS:
            self._positive_column = 0
        if self.path.stat().st_size > LARGE_MODEL_BYTES:
            import onnx

            from placedict.model.quantise import quantise

            model = onnx.load(self.path)
            quantise(model)
            self._session = open_session(model.SerializeToString())
        return Card(InputFormat(mecab_first=mecab_first)), tokenizer

    def _check(self, vocabulary_size: int) -> None:
        """One run with the last token of the vocabulary shows a wrong kind of model, or another model's tokenizer."""
        probe = self.encoder.encode([("東京", ())])
        probe.ids[1] = vocabulary_size - 1
        logits = self._raw_logits(probe.ids[None], probe.features[None])
        if logits.shape not in ((1, 1), (1, 2)) or not np.isfinite(logits).all():
            raise ValueError("it does not give one or two scores for a text")


def probabilities(logits: Floats) -> Floats:
    # Rounded, so that the last bits of arithmetic, which vary with batch size, never show.
    return np.round(sigmoid(logits), 4)
