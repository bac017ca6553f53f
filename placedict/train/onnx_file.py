"""A trained network as one self-contained ONNX file, checked against torch."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch

from placedict.errors import ModelError
from placedict.model.card import CARD_KEY, TOKENIZER_KEY, VOCABULARY_KEY, Card
from placedict.model.encode import Encoded
from placedict.model.landmark import LARGE_MODEL_BYTES, Model, probabilities
from placedict.model.quantise import quantise
from placedict.numeric.arrays import Floats
from placedict.records import ModelInput
from placedict.train.bases import Base
from placedict.train.network import Classifier

_EXACT_TOLERANCE = 1e-3
_QUANTISED_MEAN_TOLERANCE = 0.02


@torch.no_grad()
def torch_logits(network: Classifier, encoded: Encoded) -> Floats:
    logits = np.empty(len(encoded.lengths))
    for rows in encoded.batches(2048):
        positions = encoded.positions(rows)
        inputs = (torch.from_numpy(values[positions]) for values in (encoded.ids, encoded.features))
        logits[rows] = network(*inputs)[:, 0].double().numpy()
    return logits


def is_large(network: Classifier) -> bool:
    return sum(weights.numel() * weights.element_size() for weights in network.parameters()) > LARGE_MODEL_BYTES


def export_graph(base: Base) -> onnx.ModelProto:
    inputs = {"input_ids": torch.ones(2, 5, dtype=torch.int64)}
    if base.encoder.format.unidic_features:
        inputs["feature_ids"] = torch.ones(2, 5, base.encoder.feature_columns, dtype=torch.int64)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            base.network.eval(),
            kwargs=inputs,
            output_names=["logits"],
            dynamic_shapes={name: {0: "names", 1: "tokens"} for name in inputs},
            opset_version=20,
            # Left to ONNX Runtime, so that weights keep their names and training can continue from the file.
            optimize=False,
            verbose=False,
        )
    assert program is not None
    graph: onnx.ModelProto = program.model_proto
    # The exporter's notes hold stack traces, with paths on the machine that trained the model.
    for part in (graph.graph, *graph.graph.node, *graph.graph.input, *graph.graph.output, *graph.graph.initializer):
        part.ClearField("metadata_props")
    graph.graph.ClearField("value_info")
    if is_large(base.network):
        quantise(graph)
    return graph


def write(graph: onnx.ModelProto, base: Base, card: Card, path: Path) -> None:
    metadata = {CARD_KEY: card.to_json(), TOKENIZER_KEY: base.encoder.tokenizer.to_str()}
    if base.encoder.vocabulary:
        metadata[VOCABULARY_KEY] = base.encoder.vocabulary.to_text()
    onnx.helper.set_model_props(graph, metadata)
    path.write_bytes(graph.SerializeToString())


def check_against_torch(model: Model, base: Base, inputs: Sequence[ModelInput]) -> None:
    gaps = np.abs(model.scores(inputs) - probabilities(torch_logits(base.network, base.encoder.encode(inputs))))
    if gaps.mean() > _QUANTISED_MEAN_TOLERANCE if is_large(base.network) else gaps.max() > _EXACT_TOLERANCE:
        raise ModelError(
            f"The exported model's scores differ from torch's by up to {gaps.max():.3f}, so it was not saved. "
            "Update torch, onnxscript and onnxruntime, then run the same command to resume."
        )
