"""People's cards and moves: what did they write down, and how well did they play?

reading  from a file to cards or turns
judging  what the scores show, and what each move cost

Read reading/scorecards.py first.
"""
