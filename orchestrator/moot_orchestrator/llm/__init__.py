"""Chat models: clients, the pool of servers, prompts, replies, and the model that moot runs."""
