"""Connects the overhead camera to a table, and proposes the hands that it sees."""
