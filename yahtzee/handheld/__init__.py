"""The home-made handheld: how well does it play, and how can it play better?

v1         a model of its first computer player
exports    capturing and reading the statistics that it sends
tables     its lookup tables: writing, reading and checking them
diagnosis  what an export shows
levels     our own player for it, at three strengths
install    putting that player into a sketch

Read diagnosis/diagnosis.py first, or install/installing.py. The C is in templates.
"""
