"""Thinc architectures and the listener."""
