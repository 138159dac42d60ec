"""The referee: rules on a called Mahjong, a tie, a claimed discard and the dice."""
