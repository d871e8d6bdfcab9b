"""The turn loop, the protocols, the model client and the brief."""
