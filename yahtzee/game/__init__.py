"""Dice, rules, scorecards and game logs."""
