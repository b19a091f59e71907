"""Making, trimming and narrowing encoders."""
