"""A grid of models on labelled reviews: its trials, their summary and the report."""
