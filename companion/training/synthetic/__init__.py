"""Rendered table scenes with exact boxes, names and roles."""
