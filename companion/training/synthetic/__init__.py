"""Renders table scenes with exact corners, names and roles."""
