"""A CoLRev prescreen package that takes its order and its stop from an evisift gateway."""
