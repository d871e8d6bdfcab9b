"""Learning from debates: the classroom, and fine-tuning."""
