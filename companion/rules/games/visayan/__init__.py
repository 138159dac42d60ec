"""Visayan mahjong: Filipino play in which winds and dragons make sets, with Beauty and NEWS."""
