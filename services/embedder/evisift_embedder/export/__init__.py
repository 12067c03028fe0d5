"""Turns a model into a checked ONNX graph. It runs in a process of its own; see `exports.Export`."""
