"""How does each computer player choose? Read player.py first."""
