"""From scores to structures, in NumPy."""
