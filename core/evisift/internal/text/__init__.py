"""What a word and a language code are, for the gateway's search and checks and for the learner."""
