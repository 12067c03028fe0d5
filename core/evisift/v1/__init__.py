"""Messages and stubs of the public API, generated from proto/."""
