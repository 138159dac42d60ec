"""What a beginner is told: about a tile, and about a hand in play."""
