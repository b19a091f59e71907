"""Sentences as pictures."""
