"""What every protocol shares: the opening, claims, their examination and the rulings."""
