"""The parser and its three methods."""
