"""The model that moot serves itself when no server is configured."""
