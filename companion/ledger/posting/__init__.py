"""Turns a phone's request into new lines, checking it against entries that it had not seen."""
