"""House rules: the settings, the presets, and the files that families keep them in."""
