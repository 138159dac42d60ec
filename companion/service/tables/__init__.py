"""Endpoints for one table: starting it, posting entries and reading its state."""
