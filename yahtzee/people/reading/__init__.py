"""Which cards or turns does a person's file hold? Read scorecards.py first."""
