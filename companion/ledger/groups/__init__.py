"""What spans a group's nights: the next night and the season."""
