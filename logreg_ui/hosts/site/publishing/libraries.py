"""The browser's libraries: formulas, charts and the font."""

import re
from pathlib import Path

from logreg_ui.hosts.site.publishing.downloads import Packages
from logreg_ui.hosts.site.publishing.files import Files, write_hashed
from logreg_ui.hosts.site.publishing.pins import FONT, KATEX, PLOTLY

FOLDER = "libraries"
ALPHABETS = ("greek", "latin-ext", "latin")


def write_libraries(site: Path, packages: Packages) -> dict[str, str]:
    folder, katex, font = site / FOLDER, packages[KATEX], packages[FONT]
    contents = {
        "katex.js": katex["dist/katex.min.js"],
        "katex.css": _with_fonts(katex["dist/katex.min.css"].decode(), katex, "dist/", folder),
        "plotly.js": packages[PLOTLY]["plotly-gl3d.min.js"],
        "fonts.css": _with_fonts(_font_faces(font["wght.css"].decode()), font, "", folder),
    }
    return {name: f"{FOLDER}/{write_hashed(folder, name, contents[name])}" for name in contents}


def _font_faces(sheet: str) -> str:
    faces = re.findall(r"@font-face \{.*?\}", sheet, re.S)
    wanted = [face for face in faces if any(f"3-{each}-wght" in face for each in ALPHABETS)]
    return "\n".join(wanted).replace("Source Sans 3 Variable", "Source Sans")


def _with_fonts(sheet: str, package: Files, base: str, folder: Path) -> bytes:
    """Writes the woff2 files that a style sheet names, and returns it with only those."""

    def source(found: re.Match[str]) -> str:
        name = write_hashed(folder, Path(found[1]).name, package[base + found[1]])
        return f'src:url({name}) format("woff2")'

    return re.sub(r"src: ?url\((?:\./)?([^)]+\.woff2)\)[^;}]*", source, sheet).encode()
