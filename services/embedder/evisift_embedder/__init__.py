"""The embedder service. Internal: use it through the gateway or the command line."""
