"""The prices that users bring, and how they are laid over the public ones."""
