"""What a reader gets from a debate: the brief, its layout, provenance and the transcript."""
