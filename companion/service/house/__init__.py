"""Endpoints that describe, edit and save house rules."""
