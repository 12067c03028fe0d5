"""The client that asks a language model about records. No service imports it."""
