"""Hong Kong mahjong: 14 tiles, faan, and a dealer who passes on."""
