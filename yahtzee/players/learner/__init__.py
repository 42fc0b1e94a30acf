"""The player that learns from its own games."""
