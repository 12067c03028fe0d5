"""Running the four services as processes on one machine."""
