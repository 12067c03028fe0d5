"""The gateway service. Internal: use it through its gRPC and HTTP API."""
