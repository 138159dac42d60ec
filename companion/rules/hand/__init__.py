"""Tiles in a hand: their notation, the shapes that win, and how far off a hand is."""
