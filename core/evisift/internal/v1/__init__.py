"""Messages of the internal services, generated from proto/."""
