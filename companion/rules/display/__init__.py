"""How rules and hands are shown to a player: descriptions, the editor and the rule sheet."""
