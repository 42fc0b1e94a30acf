"""What are the dice, the rules and a card, and what does a roll score? Read rules.py first."""
