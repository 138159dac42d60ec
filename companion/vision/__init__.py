"""Reads tiles from a picture, with numpy alone. `reader.py` lists the stages."""
