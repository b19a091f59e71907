"""Scoring a system against gold: alignment, metrics, breakdowns and errors."""
