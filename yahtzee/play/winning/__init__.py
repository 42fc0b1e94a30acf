"""What is the best move for a target, or for the win? Read targets.py first."""
