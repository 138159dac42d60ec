"""Endpoints that teach, list and forget a family's own tiles."""
