"""How fast GPUs are, what they draw, and the models that they run."""
