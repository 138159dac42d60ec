"""Each thing that a page can ask, as a plain typed function over ports. Both hosts serve these."""
