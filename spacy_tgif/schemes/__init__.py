"""Mappings between annotation and what the models predict, each beside its inverse."""
