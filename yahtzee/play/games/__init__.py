"""What happens over many games? Read loop.py first."""
