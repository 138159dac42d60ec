"""Works out which tiles are the player's, and how they are grouped."""
