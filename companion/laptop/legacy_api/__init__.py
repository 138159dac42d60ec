"""The HTTP routes of release 0.1, kept for programs that were written against them."""
