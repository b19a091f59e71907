"""What the torch layers predict, computed faster on ONNX Runtime."""
