"""Finding a place in a sketch by the code around it, and adding a line there."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Side = Literal["first", "last", "before", "after"]

LINE_END = re.compile(r"\r\n|\r|\n")
_COMMENT = r"//(?:\\\r?\n|[^\r\n])*+|/\*(?>.*?(?:\*/|\Z))"
_TEXT = r"""R"(?P<fence>\w*)\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\r\n])*"|'(?:\\[^\r\n][^'\r\n]{0,8}|[^'\\\r\n])'"""
_NOT_CODE = re.compile(rf"(?P<comment>{_COMMENT})|{_TEXT}", re.DOTALL)
_DIRECTIVE = re.compile(r"#[ \t]*(?P<word>\w+)(?P<rest>(?:\\\r?\n|[^\r\n])*)")
_REST_OF_LINE = re.compile(rf"(?:[ \t]|{_COMMENT})*(?:{LINE_END.pattern})", re.DOTALL)


class Span(NamedTuple):
    start: int
    end: int


class Tab:
    """One .ino file. Its bytes are read as Latin-1, which gives every one of them back whatever its encoding."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.text = data.decode("latin-1")
        # These two are as long as the text, so that a place in one is the same place in the others.
        self.with_directives = _without_disabled(_NOT_CODE.sub(_masked, self.text))
        self.code = _DIRECTIVE.sub(lambda found: " " * len(found[0]), self.with_directives)

    def bodies(self, function: str) -> Iterator[Span]:
        """What lies between the braces of each definition of a function."""
        for head in re.finditer(rf"{function}(?<!\w{function})\s*\([^(){{}};]*\)\s*\{{", self.code):
            depth = 1
            for brace in re.compile("[{}]").finditer(self.code, head.end()):
                depth += 1 if brace[0] == "{" else -1
                if depth == 0:
                    yield Span(head.end(), brace.start())
                    break

    def statements(self, pattern: str, body: Span) -> list[Span]:
        """The matches of a pattern, in which a space stands for any spacing."""
        found = re.compile(r"\b" + pattern.replace(" ", r"\s*")).finditer(self.code, *body)
        return [Span(*match.span()) for match in found]

    def stands_alone(self, statement: Span) -> bool:
        """False for the body of an `if` without braces, where one more line would change the meaning."""
        return self.code[: statement.start].rstrip()[-1] in ";{}"

    def includes(self, header: str) -> list[Span]:
        pattern = rf'#[ \t]*include[ \t]*[<"]{re.sub("[._]", "[._~]", header)}[>"]'
        return [Span(*found.span()) for found in re.finditer(pattern, self.with_directives)]

    def line_at(self, place: int) -> int:
        return len(LINE_END.findall(self.text, 0, place)) + 1

    def insertion(self, line: str, span: Span, side: Side) -> tuple[int, str]:
        """Where to put a line of its own at that side of a body or a statement, and the text to put there."""
        place = span.start if side in ("first", "before") else span.end
        nearest = LINE_END.search(self.text, place) or LINE_END.search(self.text)
        line_end = nearest[0] if nearest else "\n"
        lead = self._line_up_to(span.start if side == "after" else place)
        indent = lead.removesuffix(lead.lstrip(" \t")) + ("  " if side in ("first", "last") else "")
        if side in ("first", "after") and (rest := _REST_OF_LINE.match(self.text, place)):
            return rest.end(), indent + line + line_end
        if side in ("last", "before") and not lead.strip():
            return place - len(lead), indent + line + line_end
        return place, line_end + indent + line + line_end

    def _line_up_to(self, place: int) -> str:
        return self.text[max(self.text.rfind("\n", 0, place), self.text.rfind("\r", 0, place)) + 1 : place]


def _masked(found: re.Match[str]) -> str:
    """A comment becomes spaces. A string keeps its letters and digits, but nothing that looks like code."""
    if found["comment"]:
        return " " * len(found[0])
    return '"' + re.sub("[^A-Za-z0-9]", "~", found[0][1:-1]) + '"'


def _without_disabled(code: str) -> str:
    """With spaces for whatever `#if 0` switches off."""
    start, depth = 0, 0
    for directive in _DIRECTIVE.finditer(code):
        word = directive["word"]
        if depth == 0:
            if word == "if" and directive["rest"].strip() in ("0", "false"):
                start, depth = directive.start(), 1
        elif word.startswith("if"):
            depth += 1
        elif word == "endif" or (depth == 1 and word in ("else", "elif")):
            depth -= 1
            if depth == 0:
                code = code[:start] + " " * (directive.end() - start) + code[directive.end() :]
    return code
