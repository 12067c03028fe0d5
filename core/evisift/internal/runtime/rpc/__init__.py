"""gRPC plumbing: servers, calls between services and the mapping of errors."""
