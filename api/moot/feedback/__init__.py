"""Blind review in batches: the sample, its labels as CSV, and what they add up to."""
