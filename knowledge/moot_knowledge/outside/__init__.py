"""Sources beyond the user's documents. None is asked unless the user turns it on."""
