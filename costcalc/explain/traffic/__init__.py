"""The answer to a question in tokens, where it differs from one in hours."""
