"""Decodes pictures with OpenCV and Pillow, and runs the models with onnxruntime."""
