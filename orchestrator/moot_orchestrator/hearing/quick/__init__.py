"""The quick depth: encoders shortlist, a small model answers in a word, and code assembles."""
