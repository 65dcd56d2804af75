"""An author's Markdown, made safe to show in someone else's browser.

It is parsed, and written out again with only what is allowed: paragraphs, emphasis, lists, quotes,
tables, code, TeX, and links to the web. All else becomes text, and an image becomes a link. The
result can be embedded in the app's own Markdown.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MARKUP = re.compile(r"[\\`*_\[\]<>$&#|~]|^[-+=]|!$|:(?! )")
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)
#: KaTeX refuses these too, unless a page tells it to trust them.
_OUTWARD = re.compile(r"\\(href|url|includegraphics|html[A-Za-z]*)(?![A-Za-z])")


_reader = MarkdownIt("js-default").use(
    dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True
)


def literal(text: str) -> str:
    """Markdown for a line that is shown just as it was typed."""
    text = re.sub(r"\s+", " ", text)
    return re.sub(r"^( ?\d+)([.)])(?!\S)", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


@lru_cache(256)
def sanitised_line(markdown: str) -> str:
    """For a heading or a button."""
    [line] = _reader.parseInline(" ".join(markdown.split()))
    return _inline(line.children or ())


@lru_cache(256)
def sanitised(markdown: str) -> str:
    lines: list[str] = []
    #: What starts the next line, for each list item and quote that is open.
    margins: list[str] = []
    tokens, last = iter(_reader.parse(markdown)), ""
    for token in tokens:
        if token.type == "list_item_open":
            margins.append(f"{token.info}{token.markup} ")
        elif token.type == "blockquote_open":
            margins.append("> ")
        elif token.type in ("list_item_close", "blockquote_close"):
            margins.pop()
        elif block := _block(token, tokens):
            for line in block.split("\n"):
                lines.append("".join(margins) + line)
                margins = [each if each == "> " else " " * len(each) for each in margins]
        if token.type == "list_item_close" and last.endswith("list_close"):
            lines.pop()  # a gap after an inner list would space the outer one out
        elif _ends_a_block(token):
            lines.append("".join(margins).rstrip())
        last = token.type
    return "\n".join(lines).strip()


def _ends_a_block(token: Token) -> bool:
    """A table is read whole at its opening."""
    runs_on = token.hidden or token.type in ("inline", "list_item_close")
    return token.type == "table_open" or (token.nesting <= 0 and not runs_on)


def _block(token: Token, rest: Iterator[Token]) -> str:
    match token.type:
        case "inline":
            return _inline(token.children or ())
        case "heading_open":
            return f"#### {_inline(next(rest).children or ())}".replace("\n", " ")
        case "table_open":
            return _table(rest)
        case "math_block":
            return _formula(token.content, "$$\n{}\n$$")
        case "fence" | "code_block":
            code = token.content.rstrip("\n")
            fence = "`" * (3 + max(map(len, re.findall("`+", code)), default=0))
            return f"{fence}\n{code}\n{fence}"
        case "hr":
            return "***"
    return ""


def _table(tokens: Iterator[Token]) -> str:
    rows: list[list[str]] = []
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_inline(token.children or (), in_table=True))
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _inline(tokens: Sequence[Token], in_table: bool = False) -> str:
    parts, target = [], ""
    for i, token in enumerate(tokens):
        match token.type:
            case "text":
                parts.append(literal(token.content))
            case "softbreak":  # a displayed formula keeps the line that it was given
                displayed = any(each.markup == "$$" for each in tokens[i - 1 : i + 2])
                parts.append("  \n" if displayed else " ")
            case "hardbreak":
                parts.append("  \n")
            case "code_inline":
                parts.append(_code(token.content).replace("|", "\\|" if in_table else "|"))
            case "math_inline" | "math_inline_double":
                tex = token.content.replace("|", r"\vert " if in_table else "|")
                parts.append(_formula(r"\displaystyle " * (token.markup == "$$") + tex, "${}$"))
            case "link_open":
                target = _target(str(token.attrGet("href")))
                parts.append("[" * bool(target))
            case "link_close":
                parts.append(target)
                target = ""
            case "image":
                name = literal(token.content.strip() or "image")
                source = "" if target else _target(str(token.attrGet("src")))
                parts.append(f"[{name}{source}" if source else name)
            case _:  # emphasis
                parts.append(token.markup)
    return "".join(parts)


def _target(address: str) -> str:
    """How a link ends; or nothing, if it may not be one."""
    return f"]({quote(address, safe='%/:?=&#@+,;')})" if _WEB.match(address) else ""


def _code(text: str) -> str:
    return "`" + (" ".join(text.replace("`", "'").split()) or " ") + "`"


def _formula(tex: str, form: str) -> str:
    """On one line, so its comments must go."""
    tex = re.sub(r"(?<!\\)%.*\n", " ", tex).replace(r"\$", r"\char36 ").replace("`", "'")
    if "$" in tex or _OUTWARD.search(tex):
        return _code(tex)
    tex = " ".join(tex.split()) or "{}"
    return form.format(tex + " {}" * tex.endswith("\\"))
