"""Endpoints that make and restore a backup."""
