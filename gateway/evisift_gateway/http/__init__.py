"""The HTTP port: the same RPCs as JSON, and the console."""
