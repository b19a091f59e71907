"""Lemmas from a treebank's own, a dictionary and suffix rules."""
