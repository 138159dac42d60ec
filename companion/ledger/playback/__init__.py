"""Replays a night's stored lines into balances, markers and seats."""
