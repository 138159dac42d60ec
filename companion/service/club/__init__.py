"""Endpoints for a club evening: default rules, table cards and the list of tables."""
