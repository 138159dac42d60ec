"""A night across copies and hosts: opening files, merging copies and moving late money."""
