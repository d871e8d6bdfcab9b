"""Documents in, citable sentences out."""
