"""What does an export show about its handheld? Read diagnosis.py first, and history.py for several exports.

finding.py, parts.py and next_steps.py put a diagnosis into words. The other files work out its figures.
"""
