"""Filipino mahjong: 17 tiles, priced ambitions, instant money and the jai alai."""
