"""Rewrites a fused graph for the CPU, in int8. The result must be run on one text at a time, with no padding.

Activations are quantised as they come, on one scale for each matrix. A few neurons in BERT's feed-forward blocks fire
many times harder than the rest and would ruin that scale, so they stay in float, as in LLM.int8()
(Dettmers et al. 2022).
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from evisift_embedder.export.graph import RUNTIME_DOMAIN
from evisift_embedder.sessions import open_session

# Part of the cache key. Rename it with any change here that alters the vectors.
RECIPE = "int8-outliers"
_FLOAT_NEURONS = 64
# Weights of 7 bits cannot overflow on a CPU without VNNI, so one export serves every machine.
_LARGEST_WEIGHT = 64
_Array = NDArray[np.float32]


def to_int8(model: Any, feeds: Sequence[Mapping[str, Any]]) -> Any:
    """`feeds` are inputs on which to find the neurons that fire hardest."""
    rewriter = _Rewriter(model.graph, _peak_activations(model, feeds))
    for node in model.graph.node:
        rewriter.rewrite(node)
    used = {name for node in rewriter.nodes for name in node.input}
    constants = [constant for constant in model.graph.initializer if constant.name in used] + rewriter.constants
    graph = helper.make_graph(rewriter.nodes, "int8", model.graph.input, model.graph.output, constants)
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)


def _peak_activations(model: Any, feeds: Sequence[Mapping[str, Any]]) -> dict[str, _Array]:
    names = [node.output[0] for node in model.graph.node if node.op_type == "BiasGelu"]
    tapped = deepcopy(model)
    tapped.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names)
    session = open_session(tapped.SerializeToString(), "cpu")
    runs = [[np.abs(output[0]).max(axis=0) for output in session.run(names, feed)] for feed in feeds] if names else []
    return {name: np.max(peaks, axis=0) for name, *peaks in zip(names, *runs, strict=True)}


class _Rewriter:
    """Nodes that it does not know are kept as they are."""

    def __init__(self, graph: Any, peaks: Mapping[str, _Array]) -> None:
        self._weights = {constant.name: constant for constant in graph.initializer}
        self._peaks = peaks
        products = [node for node in graph.node if node.op_type == "MatMul" and node.input[1] in self._weights]
        self._product_into = {node.output[0]: node for node in products}
        product_from = {node.input[0]: node for node in products}
        # Each feed-forward block's two projections, keyed by the output of the activation between them.
        self._feed_forwards = {
            node.output[0]: (self._product_into[node.input[0]], product_from[node.output[0]])
            for node in graph.node
            if node.op_type == "BiasGelu" and node.input[0] in self._product_into and node.output[0] in product_from
        }
        self._in_feed_forward = {product.output[0] for pair in self._feed_forwards.values() for product in pair}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def rewrite(self, node: Any) -> None:
        output = node.output[0]
        if output in self._in_feed_forward:
            return
        if output in self._feed_forwards:
            self._feed_forward(node, *self._feed_forwards[output])
        elif output in self._product_into:
            self._int8_product(node.input[0], self._weight(node.input[1]), output=output)
        elif node.op_type == "Attention" and not any(node.input[4:]):
            self._attention(node)
        elif node.op_type == "SkipLayerNormalization" and not any(node.output[1:]):
            self._skip_layer_norm(node)
        else:
            self.nodes.append(node)

    def _attention(self, node: Any) -> None:
        # With no mask, which a text alone does not need, this operator takes its fast path.
        weights, biases = (np.split(self._weight(name), 3, axis=-1) for name in node.input[1:3])
        inputs = [self._int8_product(node.input[0], *pair) for pair in zip(weights, biases, strict=True)]
        kept = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        attributes = {name: kept[name] for name in ("num_heads", "scale") if name in kept}
        self._add("MultiHeadAttention", inputs, node.output[0], domain=RUNTIME_DOMAIN, **attributes)

    def _feed_forward(self, activation: Any, up: Any, down: Any) -> None:
        source = up.input[0]
        up_weight, bias, down_weight = (self._weight(node.input[1]) for node in (up, activation, down))
        by_peak = np.argsort(-self._peaks[activation.output[0]], kind="stable")
        outliers, rest = map(np.sort, np.split(by_peak, [min(_FLOAT_NEURONS, len(by_peak) // 2)]))

        fired = self._add("Gelu", [self._int8_product(source, up_weight[:, rest], bias[rest])], domain=RUNTIME_DOMAIN)
        from_rest = self._int8_product(fired, down_weight[rest])
        summed = self._add("MatMul", [source, self._constant(up_weight[:, outliers])])
        fired = self._add("BiasGelu", [summed, self._constant(bias[outliers])], domain=RUNTIME_DOMAIN)
        from_outliers = self._add("MatMul", [fired, self._constant(down_weight[outliers])])
        self._add("Add", [from_rest, from_outliers], down.output[0])

    def _skip_layer_norm(self, node: Any) -> None:
        # On the CPU the fused kernel is several times slower than its parts. Written as Add, they would be fused again.
        total = self._add("Sum", [name for name in (*node.input[:2], *node.input[4:]) if name])
        (epsilon,) = (attribute.f for attribute in node.attribute if attribute.name == "epsilon")
        self._add("LayerNormalization", [total, *node.input[2:4]], node.output[0], epsilon=epsilon, axis=-1)

    def _int8_product(self, source: str, weight: _Array, bias: _Array | None = None, output: str = "") -> str:
        scales = np.maximum(np.abs(weight).max(axis=0) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
        inputs = [source, self._constant(np.round(weight / scales).astype(np.int8)), self._constant(scales)]
        if bias is not None:
            inputs += ["", self._constant(bias)]
        return self._add("DynamicQuantizeMatMul", inputs, output, domain=RUNTIME_DOMAIN)

    def _weight(self, name: str) -> _Array:
        return np.asarray(numpy_helper.to_array(self._weights[name]))

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"int8/constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def _add(self, operator: str, inputs: list[str], output: str = "", **attributes: Any) -> str:
        output = output or f"int8/value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
