"""The parser stage on arrays alone, fast enough to keep a GPU busy, with or without a teacher."""
