"""The analysts' graph, which is derived from the log, and their queries on it."""
