"""When it is safe to stop. replay.py has the method, and docs/stopping.md explains it."""
