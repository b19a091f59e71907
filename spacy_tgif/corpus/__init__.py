"""Parsing files and whole corpora: readers, writers, shards and workers."""
