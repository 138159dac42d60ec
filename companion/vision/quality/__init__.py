"""Flags doubtful tiles and faults of the photo."""
