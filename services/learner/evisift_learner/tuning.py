"""Every number of the default model. benchmarks/ranking.py measures what a change does."""

# How many times a record's title is counted beside its abstract, and its keywords likewise.
TITLE_REPEATS = 2
KEYWORD_REPEATS = 1
# The share of the similarity between two records that comes from the encoder's vectors. The rest is from words.
VECTOR_SHARE = 0.15
# The weight of the squared errors against that of the weights' size, as C in scikit-learn.
ERROR_COST = 0.11
# The share of the examples' weight that the relevant ones carry, however few they are.
RELEVANT_SHARE = 0.9
# The square of the constant feature that stands for the intercept.
BIAS = 1.0
