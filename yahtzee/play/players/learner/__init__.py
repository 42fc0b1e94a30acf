"""How does a player learn the game by playing it? Read practice.py first."""
