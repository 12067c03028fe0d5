"""From text to words: counts, BM25 and languages, shared by the learner and the ranker."""
