"""The referee: a called Mahjong, a tie, a claimed discard, the dice, and help for beginners."""
