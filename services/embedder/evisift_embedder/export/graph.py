"""Rewrites of the graph: fusion, lower precision and pooling."""

from copy import deepcopy
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.onnx_model_bert import BertOnnxModel

RUNTIME_DOMAIN = "com.microsoft"


def fuse(model: Any, heads: int, dimensions: int) -> Any:
    fusing = BertOnnxModel(model, heads, dimensions)
    fusing.optimize(FusionOptions("bert"))
    fusing.topological_sort()
    if all(opset.domain != RUNTIME_DOMAIN for opset in fusing.model.opset_import):
        fusing.model.opset_import.append(helper.make_opsetid(RUNTIME_DOMAIN, 1))
    return fusing.model


def fused_layers(model: Any) -> int:
    """Fusion is pattern matching, and only warns when it fails."""
    return sum(node.op_type == "Attention" for node in model.graph.node)


def to_fp16(model: Any) -> Any:
    halving = BertOnnxModel(deepcopy(model))
    # The output stays in fp32, so that the sum in mean pooling cannot overflow.
    halving.convert_float_to_float16(keep_io_types=True)
    halving.topological_sort()
    return halving.model


def add_pooling(model: Any, dimensions: int) -> None:
    """Replace the output by two, named for their pooling."""
    graph = model.graph
    hidden = graph.output[0].name
    graph.initializer.extend(
        [
            numpy_helper.from_array(np.array([0, -1, 1], np.int64), "pooling/column"),
            numpy_helper.from_array(np.array(0, np.int64), "pooling/first"),
        ]
    )
    graph.node.extend(
        [
            helper.make_node("Cast", ["attention_mask"], ["pooling/mask"], to=TensorProto.FLOAT),
            helper.make_node("Reshape", ["pooling/mask", "pooling/column"], ["pooling/weights"]),
            helper.make_node("Mul", [hidden, "pooling/weights"], ["pooling/masked"]),
            helper.make_node("ReduceMean", ["pooling/masked"], ["pooling/diluted"], axes=[1], keepdims=0),
            helper.make_node("ReduceMean", ["pooling/weights"], ["pooling/share"], axes=[1], keepdims=0),
            helper.make_node("Div", ["pooling/diluted", "pooling/share"], ["mean"]),
            helper.make_node("Gather", [hidden, "pooling/first"], ["cls"], axis=1),
        ]
    )
    del graph.output[:]
    graph.output.extend(
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", dimensions]) for name in ("mean", "cls")
    )
