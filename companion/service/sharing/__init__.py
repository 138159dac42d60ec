"""Shows a night to everyone who played: statements, links, payment handles and Home's list."""
