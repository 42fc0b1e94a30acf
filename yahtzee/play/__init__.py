"""Players, and many games: who wins, and how often?

winning  the best move for a target, or for the win
players  how each computer player chooses
games    what happens over many games, and their logs

Read players/player.py first, and then games/loop.py.
"""
