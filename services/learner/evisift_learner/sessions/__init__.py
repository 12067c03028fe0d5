"""The sessions in memory, each with its features and its latest fit."""
