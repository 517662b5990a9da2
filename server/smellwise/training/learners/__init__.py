"""What can be trained, how it is calibrated and cross-validated, and its ONNX graph."""
