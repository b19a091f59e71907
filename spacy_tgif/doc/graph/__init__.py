"""A sentence's nodes and edges, and their tables."""
