"""Verifying, backing up, restoring and deleting what is stored."""
