"""Endpoints for checking a hand, ties, claims, dice and help. They store nothing."""
