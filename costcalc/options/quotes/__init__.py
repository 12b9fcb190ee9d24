"""Quotes side by side: each priced for the same work, and what it would take to beat the best."""
