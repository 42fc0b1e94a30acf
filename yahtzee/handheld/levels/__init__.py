"""How does our player for the handheld choose, at each of its levels? Read onboard_player.py first."""
