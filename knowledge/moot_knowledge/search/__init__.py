"""Search by argument relevance. Only `floors` and `counter` load without LlamaIndex."""
