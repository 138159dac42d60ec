"""Simulated tables with no pixels, from which the model of whose tile is whose learns."""
