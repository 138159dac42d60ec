"""Reads tiles from a picture, with numpy alone. `pipeline.py` lists the stages."""
