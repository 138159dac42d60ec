"""Names each tile that was found."""
