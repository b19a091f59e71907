"""Universal Dependencies sentences, CoNLL-U and the shared task's metrics."""
