"""Compares two copies of one night, and takes the entries of one into the other."""
