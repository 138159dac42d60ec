"""Simulates tables with no pixels, to train the model of whose tile is whose."""
