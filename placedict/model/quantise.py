"""8-bit arithmetic for large models, in which a name's score does not depend on the names beside it.

ONNX Runtime's own dynamic quantisation takes one scale from the whole batch. Here each token has its own.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Seven bits, because processors without VNNI overflow when both operands use all eight.
_WEIGHT_RANGE = 63
_SMALLEST_MATRIX = 256 * 256
_CONSTANTS = {
    "int8.last_axis": np.array([-1]),
    "int8.floor": np.array(1e-9, dtype=np.float32),
    "int8.step": np.array(1 / 127, dtype=np.float32),
    "int8.zero": np.array(128, dtype=np.uint8),
}


def quantise(model: onnx.ModelProto) -> None:
    """Replace each product with a large matrix of weights by an integer one, in place."""
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    transposed = {node.output[0]: node.input[0] for node in graph.node if node.op_type == "Transpose"}
    opset = next(entry.version for entry in model.opset_import if entry.domain in ("", "ai.onnx"))
    nodes: list[onnx.NodeProto] = []
    added = [numpy_helper.from_array(value, name) for name, value in _CONSTANTS.items()]
    prepared: set[str] = set()
    for node in graph.node:
        tensor = weights.get(transposed.get(node.input[1], node.input[1])) if node.op_type == "MatMul" else None
        if tensor is None or not _is_large_matrix(tensor):
            nodes.append(node)
            continue
        tokens, result = node.input[0], node.output[0]
        matrix = numpy_helper.to_array(tensor).T if node.input[1] in transposed else numpy_helper.to_array(tensor)
        scales = np.maximum(np.abs(matrix).max(axis=0), 1e-9).astype(np.float32) / _WEIGHT_RANGE
        added.append(numpy_helper.from_array(np.rint(matrix / scales).astype(np.int8), f"{result}.weights"))
        added.append(numpy_helper.from_array(scales, f"{result}.scales"))
        if tokens not in prepared:
            prepared.add(tokens)
            nodes += _per_token_bytes(tokens, opset)
        operands = [f"{tokens}.bytes", f"{result}.weights", "int8.step", f"{result}.scales", "int8.zero"]
        nodes.append(helper.make_node("MatMulIntegerToFloat", operands, [f"{result}.unit"], domain="com.microsoft"))
        nodes.append(helper.make_node("Mul", [f"{result}.unit", f"{tokens}.scale"], [result]))
    if prepared:
        graph.initializer.extend(added)
        _keep_only_needed(graph, nodes)
        if all(entry.domain != "com.microsoft" for entry in model.opset_import):
            model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _is_large_matrix(tensor: onnx.TensorProto) -> bool:
    is_matrix = len(tensor.dims) == 2 and tensor.data_type == onnx.TensorProto.FLOAT
    return is_matrix and tensor.dims[0] * tensor.dims[1] >= _SMALLEST_MATRIX


def _per_token_bytes(tokens: str, opset: int) -> list[onnx.NodeProto]:
    size, peak, scale, unit = (f"{tokens}.{part}" for part in ("size", "peak", "scale", "unit"))
    return [
        helper.make_node("Abs", [tokens], [size]),
        # The axes moved from an attribute to an input in opset 18.
        helper.make_node("ReduceMax", [size, "int8.last_axis"], [peak])
        if opset >= 18
        else helper.make_node("ReduceMax", [size], [peak], axes=[-1]),
        helper.make_node("Add", [peak, "int8.floor"], [scale]),
        helper.make_node("Div", [tokens, scale], [unit]),
        helper.make_node("QuantizeLinear", [unit, "int8.step", "int8.zero"], [f"{tokens}.bytes"]),
    ]


def _keep_only_needed(graph: onnx.GraphProto, nodes: list[onnx.NodeProto]) -> None:
    """Make `nodes` the graph, less the float weights that nothing reads any more."""
    read = {name for node in nodes for name in node.input} | {output.name for output in graph.output}
    nodes = [node for node in nodes if node.op_type != "Transpose" or node.output[0] in read]
    read = {name for node in nodes for name in node.input}
    graph.ClearField("node")
    graph.node.extend(nodes)
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in read:
            del graph.initializer[index]
