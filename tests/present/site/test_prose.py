"""Markdown and formulas, as they reach a page."""

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

import yahtzee as yz
from yahtzee.present.site.prose import markdown_html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "a <b onclick='x'>b</b>",
        "<!-- c -->",
        "$5 or $6",
        "my_own_file",
        "[a](javascript:b)",
    ],
)
def test_tags_prices_and_underscores_stay_text(text):
    html = markdown_html(text)
    assert html.count("<") == 2 and Markup(html).striptags() == text


@pytest.mark.parametrize(
    "text", ["*a* _b_ `c`", "$x$", "[a](b) ![c](d)", "# a", "<i>&amp;", "a|b \\", "<http://a.b>", "1. a", "2) b"]
)
def test_literal_text_comes_out_as_it_went_in(text):
    html = markdown_html(yz.literal(text))
    assert html.count("<") == 2 and Markup(html).striptags() == text


def test_tags_in_formulas_and_code_stay_text():
    assert "<b>" not in markdown_html("$\\text{<b>}$ `<b>`\n\n```python\n'<b>'\n```\n\n```c\n<b>\n```")


def formulas(text):
    return [tex.text for tex in BeautifulSoup(markdown_html(text, with_tags=True), "html.parser").select(".tex")]


@pytest.mark.parametrize(
    "formula",
    [
        "$ p = 1/6 $",
        "$a*b*c < d_1 & e_2$",
        "$$a \\\\\n- b$$",
        r"$\{x\} \$$",
        r"$\text{if $\frac{1}{2}$}$",
        r"\begin{align*} a \\ \begin{matrix} b \end{matrix} \end{align*}",
        r"\eqref{my_first_one}",
    ],
)
def test_a_formula_reaches_mathjax_as_written(formula):
    text = f"Before {formula} after"
    assert formulas(text) == [formula]
    assert BeautifulSoup(markdown_html(text), "html.parser").text.strip() == text


def test_a_bar_in_a_formula_does_not_end_a_tables_cell():
    assert "<td>kept</td>" in markdown_html("| a | b |\n|---|---|\n| $P(6|E)$ | kept |")


def test_an_authors_dollars_and_brackets_are_read_as_in_jupyterlab():
    assert formulas("$5 or $6") == ["$5 or $"]
    assert formulas(r"\\(a\\) and \\[b\\]") == [r"\(a\)", r"\[b\]"]


@pytest.mark.parametrize(
    "text", ["`$a$`", "```sh\n$a $b\n```", "    $a$", "$1\n\n$2", "$1 and `$a`", "[a](https://example.org/$a$)"]
)
def test_dollars_in_code_or_addresses_or_two_paragraphs_make_no_formula(text):
    assert not formulas(text) and markdown_html(text).count("$") == text.count("$")
