"""Search by argument relevance. Only `floors`, `found` and `counter` load without LlamaIndex."""
