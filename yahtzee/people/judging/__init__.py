"""How well did someone play? Read grading.py first for moves, and standings.py for scores."""
