"""TGIF's tree and graph, Turku's graph in a tree, and decoding them from scores."""
