"""The Mahjong Table Companion. docs/reference.md lists the public surface."""
