"""Corpora, optimisation, and the steps that turn trained stages into a pipeline."""
