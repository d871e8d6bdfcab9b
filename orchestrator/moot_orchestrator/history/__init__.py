"""What earlier debates are used for: priors, refreshing, what-if and differences."""
