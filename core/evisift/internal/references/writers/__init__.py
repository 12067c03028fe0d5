"""One file for each format that is written, and registry.py to choose among them."""
