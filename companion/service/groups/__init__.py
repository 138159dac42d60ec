"""Endpoints for a group: its next night and its season."""
