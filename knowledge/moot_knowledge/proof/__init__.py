"""What code can check of a sentence against its quote."""
