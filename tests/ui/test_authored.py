"""An author's Markdown keeps its meaning, and can neither run nor fetch anything."""

import random
import re

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logreg_ui.style.authored import literal, sanitised, sanitised_line
from logreg_ui.web.markdown import paragraphs_html

WITH_TEX = MarkdownIt("js-default").use(dollarmath_plugin, double_inline=True)
PIECES = [
    *("![a](http://x.test/a.png)", "![a][r]", "\n\n[r]: http://x.test/r\n\n", "[a](javascript:1)"),
    *("<img src=x>", "<script>", "<javascript:1>", "&lt;b&gt;", "[a](//x.test)", "[a](data:,1)"),
    *("$", "$$", "`", "```", "\\", "\n", "\n\n", "> ", "- ", "| a | b |\n|-|-|\n", "|", "!", "["),
    *("]", "(", "*", " ", "a", "[a](https://x.test)", "    ", "# ", "  \n"),
]


@pytest.mark.parametrize(
    "markdown",
    [
        "A **bold**, *slanted* or ~~struck~~ word, `co*de`, and $x_1^2 < y$.",
        "- one\n- two\n  1. inner\n  2. more\n- three\n\nAfter.",
        "3. loose\n\n   second paragraph\n\n4. list",
        "> quoted\n>\n> - listed\n\n***\n\n#### Heading\n\nline  \nbreak",
        "| a | b |\n| --- | --- |\n| $x$ | 1 \\| 2 |\n\nAfter.",
        "$$\n\\frac{a}{b}\n$$\n\n```\nx = [1]\n\ny = 2\n```",
        "1\\. No list, 2 * 3, a_b_c, [x], \\# and [a link](https://x.test/a?b=c&d=e).",
    ],
)
def test_what_is_allowed_means_what_it_meant(markdown):
    assert WITH_TEX.render(sanitised(markdown)) == WITH_TEX.render(markdown)


def test_no_mixture_makes_a_tag_an_image_or_a_strange_link():
    rng = random.Random(0)
    for _ in range(1500):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 9)))
        for safe in (sanitised(text), sanitised_line(text), literal(text)):
            html = paragraphs_html(safe)
            assert not re.search(r'<img|<script|<javascript|<b>|href="(?!https?://)', html), text


@pytest.mark.parametrize("text", [":material/home:", ":smile:", ":green[x]"])
def test_shortcodes_and_colours_stay_text(text):
    assert paragraphs_html(sanitised(text)) == f"<p>{text}</p>\n"


def test_directives_diagrams_and_outward_tex_are_only_text():
    assert sanitised(":red[x]") == r"\:red\[x\]"
    assert "mermaid" not in sanitised("```mermaid\ngraph\n```")
    for tex in (r"\href{javascript:1}{x}", r"\includegraphics{http://x.test}", r"\htmlStyle{a}{b}"):
        assert sanitised(f"${tex}$") == sanitised(f"$${tex}$$") == f"`{tex}`"


def test_prices_are_no_formula_and_a_title_is_as_typed():
    assert "math" not in WITH_TEX.render(sanitised("From $5 to $10."))
    assert paragraphs_html(literal("1. **A** <b> $x$")) == "<p>1. **A** &lt;b&gt; $x$</p>\n"


def test_a_displayed_formula_needs_no_blank_line_to_stand_apart():
    assert sanitised("It is\n$$\nx\n$$\nand\nso on").splitlines() == [
        "It is  ",
        r"$\displaystyle x$  ",
        "and so on",
    ]
