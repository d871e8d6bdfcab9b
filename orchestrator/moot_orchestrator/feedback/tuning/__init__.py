"""Fine-tuning: examples from logs and feedback, a LoRA adapter, and its evaluation."""
