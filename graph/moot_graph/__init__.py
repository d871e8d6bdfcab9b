"""Moves, the state that they fold into, and their place in Neo4j."""
