"""The answer to "which of these quotes is the cheapest?"."""
