"""How does our player get into a builder's sketch? Read installing.py first."""
