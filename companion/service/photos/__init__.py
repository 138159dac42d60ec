"""Endpoints that read a photo or a viewfinder's frame."""
