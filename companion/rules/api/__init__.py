"""The JSON of docs/reference.md: forgiving readers of its requests, and its English answers."""
