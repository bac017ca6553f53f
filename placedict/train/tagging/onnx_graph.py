"""The student as an ONNX file with 8-bit weights. The scales are fixed, so no text affects the tags of another."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from placedict.model.card import CARD_KEY, VOCABULARY_KEY
from placedict.model.features import DILATIONS, Column
from placedict.model.tags import TAGS
from placedict.model.vocabulary import Vocabulary
from placedict.train.tagging.student import CEILING, Student

# Without VNNI, the processor adds pairs of products in 16 bits, which full 8-bit weights would overflow.
_LARGEST_WEIGHT = 63
_OPSET, _IR_VERSION = 17, 8


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any] | np.generic, output: str = "", **options: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(np.asarray(one)) for one in inputs]
        output = output or f"value_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **options))
        return output

    def write(self, path: Path, inputs: list[Any], output: Any, metadata: dict[str, str]) -> None:
        graph = helper.make_graph(self._nodes, path.stem, inputs, [output], self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)
        helper.set_model_props(model, metadata)
        onnx.checker.check_model(model)
        path.write_bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant_{len(self._constants)}"))
        return str(self._constants[-1].name)


def write_recogniser(student: Student, vocabulary: Vocabulary, card: dict[str, Any], path: Path) -> None:
    graph, step = Graph(), np.float32(CEILING / 255)
    parts, scales = [], []
    for column in Column:
        table = student.table(column).numpy()
        scales.append(np.abs(table).max(0) / 127)
        values = graph.add("Gather", "features", np.int64(column), axis=1)
        parts.append(graph.add("Gather", (np.round(table / scales[-1]) + 128).astype(np.uint8), values))
    state = _linear(graph, graph.add("Concat", *parts, axis=1), np.concatenate(scales), 128, student.entry)
    for number, layer in enumerate(student.layers):
        own = graph.add("Pad", graph.add("QuantizeLinear", state, step, np.uint8(0)), np.array([0, 0, 1, 0]))
        three = graph.add("Gather", own, graph.add("Gather", "neighbours", np.int64(number)))
        state = graph.add("Add", state, _linear(graph, graph.add("Flatten", three), step, 0, layer))
    last = graph.add("Clip", state, np.float32(0), np.float32(CEILING))
    weight, bias = (one.detach().numpy() for one in (student.tags.weight, student.tags.bias))
    graph.add("Softmax", graph.add("Gemm", last, weight, bias, transB=1), output="tags")
    inputs = [
        helper.make_tensor_value_info("features", TensorProto.INT32, ["characters", len(Column)]),
        helper.make_tensor_value_info("neighbours", TensorProto.INT32, [len(DILATIONS), "characters", 3]),
    ]
    output = helper.make_tensor_value_info("tags", TensorProto.FLOAT, ["characters", TAGS])
    graph.write(
        path, inputs, output, {CARD_KEY: json.dumps(card, ensure_ascii=False), VOCABULARY_KEY: vocabulary.to_text()}
    )


def _linear(graph: Graph, values: str, scale: Any, zero: int, layer: torch.nn.Module) -> str:
    """`values` are bytes, which stand for `scale` times their distance from `zero`."""
    weight, bias = (one.detach().numpy() for one in layer.parameters())
    weight = (weight * scale).T
    steps = (np.abs(weight).max(0) / _LARGEST_WEIGHT).astype(np.float32)
    sums = graph.add("MatMulInteger", values, np.round(weight / steps).astype(np.int8), np.uint8(zero))
    return graph.add("Add", graph.add("Mul", graph.add("Cast", sums, to=TensorProto.FLOAT), steps), bias)
