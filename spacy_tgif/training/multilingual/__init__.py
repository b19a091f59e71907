"""The making of the multilingual pipeline: one parser, and each language's small parts."""
