"""The exact mathematics: what are the odds, and which move scores most? Start here.

game    the dice, the rules and a card, and what a roll scores
odds    the chance of a goal in one turn, with any dice
solver  the best move for points, and what any policy scores

Read solver/reference.py first: it is the whole solver in one slow, plain page.
"""
