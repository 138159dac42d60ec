"""Links a group's nights: starts the next one, carries debts forward, and adds up the season."""
