"""Priors: what is known from finished reviews. A new kind is one file and one line in `registry`."""
