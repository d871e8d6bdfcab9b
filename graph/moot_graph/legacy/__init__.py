"""What a debate under version 1 of the rules still needs. Nothing else uses it."""
