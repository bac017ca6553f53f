"""The ONNX models, run without torch."""
