"""Plain strings and text files: nothing here knows about annotation."""
