"""Answers, summaries, assumptions, warnings and risk. This reads a decision and changes nothing."""
