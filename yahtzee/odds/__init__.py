"""Exact odds, as fractions."""
