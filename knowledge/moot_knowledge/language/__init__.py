"""Languages and words, as code can compare them."""
