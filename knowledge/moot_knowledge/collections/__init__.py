"""Stored collections: their list, uploads and retractions."""
