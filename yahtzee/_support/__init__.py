"""Plumbing that knows nothing of dice."""
