"""Turns labelled photos and rendered scenes into training examples."""
