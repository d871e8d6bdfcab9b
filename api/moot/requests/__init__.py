"""What a caller may ask for, and the checks that refuse the rest."""
