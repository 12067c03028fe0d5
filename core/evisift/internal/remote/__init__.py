"""The ports, implemented by calling a service over gRPC."""
