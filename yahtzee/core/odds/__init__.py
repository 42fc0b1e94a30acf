"""What is the exact chance of a goal in one turn, with any dice? Read chain.py first."""
