"""Measures each figure of the model card."""
