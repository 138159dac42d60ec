"""Starts the server, and tells the host its address and what was recovered."""
