"""The small models that run in this process: embeddings, entailment and heads."""
