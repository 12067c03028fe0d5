"""The store: the only truth. The gateway writes to it; the learner and the ranker read."""
