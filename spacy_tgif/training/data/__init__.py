"""Treebanks, corpora and their augmentation."""
