"""Simulated reviewers against a gateway, through its public API alone."""
