"""Slips of the finger in a file's text."""

import random
import re

_JUNK = ["", '"', '"', ",", "\n", "#", "'", ";", "\t", "x", "-", "7", " "]


def with_slips(text, copies):
    """Copies with one to three slips each."""
    draw = random.Random(text)
    for _ in range(copies):
        slips = [(draw.random(), draw.random() < 0.5, draw.choice(_JUNK)) for _ in range(draw.randint(1, 3))]
        yield damaged(text, slips)


def damaged(text, slips):
    """The text after these slips, and for each of its lines, the lines of the clean text that it holds."""
    letters = [(letter, line) for line, row in enumerate(text.splitlines(keepends=True), 1) for letter in row]
    for place, at_line_end, junk in slips:
        start = int(place * (len(letters) - 1))
        while at_line_end and start < len(letters) - 1 and letters[start][0] != "\n":
            start += 1
        letters[start : start + at_line_end] = [(letter, letters[start][1]) for letter in junk]
    origins = [set(), set()]  # lines count from 1
    for letter, line in letters:
        origins[-1].add(line)
        if letter == "\n":
            origins.append(set())
    return "".join(letter for letter, _ in letters), origins


def places_named(warnings, origins):
    """Each line of the clean text that a warning points to, with the column if it gives one."""
    found = re.findall(r"line (\d+)(?:, column ([A-Z]+))?", " ".join(map(str, warnings)))
    return {(origin, column) for line, column in found for origin in origins[int(line)]}
