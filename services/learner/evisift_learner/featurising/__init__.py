"""From a session's texts to the rows that a classifier sees."""
