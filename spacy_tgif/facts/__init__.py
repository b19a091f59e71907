"""Who did what to whom: predicates and their arguments, read from a graph."""
