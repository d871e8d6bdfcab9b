"""Debates that wait or run while nobody watches."""
