"""What is worked out from a replayed night: who pays whom, CSV and each entry's text."""
