"""How does a table of points to come become a player? Read table_player.py first."""
