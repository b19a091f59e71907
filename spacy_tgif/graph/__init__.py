"""What users hold: a graph, its nodes and edges, and its tables."""
