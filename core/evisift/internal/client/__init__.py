"""The parts of the client. They need only the bare install."""
