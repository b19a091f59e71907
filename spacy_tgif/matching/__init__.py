"""Searching graphs for patterns."""
