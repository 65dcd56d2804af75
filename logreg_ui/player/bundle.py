"""The player's modules as one script, so that a page needs no further request to draw.

This understands only what the modules use: `import { a, b } from "./x.js"`, and `export` in
front of a declaration.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from logreg_ui.style.theme import PALETTES

HERE = Path(__file__).parent
IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|function|class) (\w+))", re.MULTILINE)


@cache
def script() -> str:
    """An expression whose value is the exports of `main.js`."""
    sources = {path.stem: path.read_text(encoding="utf-8") for path in (HERE / "js").glob("*.js")}
    del sources["types"]
    needs = {name: [m[2] for m in IMPORT.finditer(sources[name])] for name in sorted(sources)}
    modules = (_enclosed(name, sources[name]) for name in TopologicalSorter(needs).static_order())
    return f'(() => {{\n"use strict";\n{"".join(modules)}return $main;\n}})()'


def _enclosed(name: str, source: str) -> str:
    exports = ", ".join(match[2] for match in EXPORT.finditer(source))
    body = EXPORT.sub(r"\1", IMPORT.sub(r"const \1 = $\2;", source))
    return f"const ${name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


@cache
def styles() -> str:
    """The stylesheet, with each theme's colours as variables."""
    light, dark = (
        "".join(f"--lp-{name}:{value};" for name, value in PALETTES[theme].items())
        for theme in ("light", "dark")
    )
    themes = f":root {{{light}}}\n:root[data-lp-theme=dark] {{{dark}}}\n"
    return themes + (HERE / "player.css").read_text(encoding="utf-8")
