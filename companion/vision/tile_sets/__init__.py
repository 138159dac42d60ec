"""Learns a family's own tiles from a photo, stores them and matches against them."""
