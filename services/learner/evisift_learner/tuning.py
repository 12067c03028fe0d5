"""Every number of the default model. benchmarks/ranking.py measures what a change does."""

# How many times a record's title is counted beside its abstract, and its keywords likewise.
TITLE_REPEATS = 3
KEYWORD_REPEATS = 2
# A term is a feature if this many records have it.
WORD_MIN_RECORDS = 2
PAIR_MIN_RECORDS = 3
# Of those pairs only the commonest are kept, which bounds the time of a fit in a session of tens of thousands.
MOST_PAIRS = 250_000
# A pair's weight beside a word's.
PAIR_WEIGHT = 0.5
# Under 1, rare terms stand out less than in the usual TF-IDF.
IDF_POWER = 0.7
# At 1 every record has the same length. Under it, a title alone says less than a whole abstract.
LENGTH_POWER = 0.66
# A record that resembles many others would score high on any of them, so its length shrinks by this power of that.
COMMONNESS_POWER = 0.3
LEAST_COMMONNESS = 0.5
# The share of the similarity between two records that comes from the encoder's vectors. The rest is from words.
VECTOR_SHARE = 0.11
# The weight of the squared errors against that of the weights' size, as C in scikit-learn.
ERROR_COST = 0.28
# The share of the examples' weight that the relevant ones carry, however few they are.
RELEVANT_SHARE = 0.976
# The weight of the question, and of the criteria, beside that of a relevant record.
QUERY_WEIGHT = 0.5
# The square of the constant feature that stands for the intercept.
BIAS = 0.75

# Under the preset `multilingual`, a text in another language takes the mean words of so many records, at this weight,
# and keeps its own at that. benchmarks/languages.py measures what a change does.
LENDERS_PER_TEXT = 8
BORROWED_WEIGHT = 1.5
OWN_WEIGHT = 0.2
# A lender whose cosine is lower by this much lends 1/e as much.
LENDER_COSINE_SCALE = 0.1
# And below this cosine it lends less in proportion, so that a text that is like no record borrows little.
CLOSE_COSINE = 0.5
