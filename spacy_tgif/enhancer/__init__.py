"""Enhanced graphs from basic trees, by UD's guidelines and a treebank's conventions."""
