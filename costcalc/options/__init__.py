"""Candidates and terms made into options and plans; the cheapest of them; break-even."""
