"""Pre-training, trimming, narrowing and compressing encoders."""
