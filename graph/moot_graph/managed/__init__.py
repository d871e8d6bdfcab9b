"""Servers that moot downloads and runs for the user."""
