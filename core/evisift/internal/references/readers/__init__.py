"""One file for each format that is read, and registry.py to tell them apart."""
