"""From a photo to a reading: detect, classify, arrange. Knows nothing of winning."""
