"""The advisor, the game and the score pad: plain JavaScript modules, with no build step.

maths    the dice, the rules and one solved turn
screen   what screens are made of
advisor  the best move for any dice and card
game     a game against people or the computer, and its review
pad      the score pad
odds     the chance of one goal, for the goals that goals.py sends
practice puzzles, from a person's own mistakes or made up
storage  stored games, their backup and the history
hosts    what a page of the site, or a widget, gives to all of those

Read maths/turn.js first. It walks the tables that game_data.py sends, so scoring is written once.
"""
