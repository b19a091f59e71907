"""What users hold: words and graphs on a Doc."""
