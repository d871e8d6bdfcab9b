"""One folder for each protocol. None imports another."""
