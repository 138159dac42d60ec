"""The laptop as host: SQLite, OpenCV and onnxruntime behind the ports, Flask, and the camera."""
