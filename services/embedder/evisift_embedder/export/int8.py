"""Dynamic int8 for the CPU. The result must be run on one text at a time."""

from pathlib import Path
from typing import Any

import onnx
from onnxruntime.quantization import quantize_dynamic


def to_int8(model: Any, scratch: Path) -> Any:
    onnx.save(model, scratch / "float.onnx")
    quantize_dynamic(
        scratch / "float.onnx",
        scratch / "int8.onnx",
        op_types_to_quantize=["MatMul", "Attention"],
        per_channel=True,
        # Weights of 7 bits cannot overflow on a CPU without VNNI, so one export serves every machine.
        reduce_range=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    return onnx.load(scratch / "int8.onnx")
