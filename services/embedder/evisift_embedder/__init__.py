"""The embedder service. Internal: use it through the gateway or the command line."""

import os

# ONNX Runtime otherwise keeps a device id and reports to its makers. It reads this once, when it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
