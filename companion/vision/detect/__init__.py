"""Finds where the tiles are in a picture."""
