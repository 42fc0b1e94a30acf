"""How is it shown?

app       the advisor, the game and the score pad, in the browser
notebook  plots and widgets for Jupyter
site      the publisher, which makes pages of both

Read site/publish.py first. The HTML that they share is in templates.
"""
