"""The catalog as candidates: speed, memory, power, housing and offers, and the filter that narrows them."""
