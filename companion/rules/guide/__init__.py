"""Lessons for a beginner: the tiles, the deal, the ambitions, help and practice hands."""
