"""The notices that the licences of a site's parts ask for."""

import re
from collections.abc import Iterator

from logreg_ui.hosts.site.publishing import pins
from logreg_ui.hosts.site.publishing.downloads import Packages
from logreg_ui.hosts.site.publishing.files import Files

_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)[^/]*(?<!\.py)$")
RULE = "=" * 80

INTRODUCTION = """\
This site includes the software and fonts below, each under its own licence. Python modules are
included as compiled code or as source, and parts that the site does not use are left out."""

PYODIDE = f"""\
Copyright Pyodide contributors and Mozilla. Pyodide is under the Mozilla Public License 2.0,
whose text is at https://mozilla.org/MPL/2.0/. Its source is unchanged here, and is at
https://github.com/pyodide/pyodide/tree/{pins.NPM[pins.PYODIDE]}."""

CPYTHON = f"""\
Copyright (c) 2001 Python Software Foundation. All rights reserved.
Pyodide's changes to it are in the folder cpython/patches of Pyodide's source.
The notices of the software that Python incorporates (among them expat, libffi, libmpdec,
mimalloc, zlib and the Mersenne Twister) are at https://docs.python.org/{pins.PYTHON}/license.html.
Python's licence follows, in the copy that typing_extensions carries."""

COMPILED_IN = """\
Under the MIT licence, whose terms follow below:
  Emscripten  Copyright (c) 2010-2014 Emscripten authors; in part Joyent, Inc. and other Node
              contributors
  musl        Copyright (c) 2005-2020 Rich Felker, et al.
  HACL*       Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation;
              (c) 2022-2023 HACL* Contributors
Under the BSD 3-Clause licence, whose terms stand in numpy's section:
  Zstandard   Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.
Under licences of their own:
  LLVM's runtime  Apache License 2.0 with LLVM exceptions, https://llvm.org/LICENSE.txt
  hiwire          Mozilla Public License 2.0; source at https://github.com/pyodide/hiwire
  bzip2           bzip2 licence, https://sourceware.org/bzip2/
  XZ Utils        public domain or BSD Zero Clause licence, https://tukaani.org/xz/
  SQLite          public domain, https://sqlite.org/copyright.html"""

REMARKS = {
    pins.KATEX: "KaTeX's fonts are under the SIL Open Font License 1.1, https://openfontlicense.org.",
    pins.PLOTLY: "Plotly's script includes modules of D3, by Mike Bostock, under the licences of "
    "@plotly/d3, d3-format and d3-interpolate below. Its other notices are kept in the script.",
}


def notices(packages: Packages) -> str:
    python_licence = "\n\n".join(_licences(packages["typing_extensions"]).values())
    mit = _licences(packages[pins.KATEX])["LICENSE"]
    sections = {
        f"Pyodide {pins.NPM[pins.PYODIDE]}": PYODIDE,
        f"CPython {pins.PYTHON}": f"{CPYTHON}\n\n{python_licence}",
        "Compiled into Pyodide": f"{COMPILED_IN}\n\n{mit[mit.index('Permission') :]}",
    } | {
        f"{name} {pin}": "\n\n".join(_paragraphs(name, packages[name]))
        for name, pin in (pins.WHEELS | pins.NPM).items()
        if name != pins.PYODIDE
    }
    headed = (f"{RULE}\n{title}\n{RULE}\n\n{text}" for title, text in sections.items())
    return "\n\n\n".join([INTRODUCTION, *headed]) + "\n"


def _paragraphs(name: str, files: Files) -> Iterator[str]:
    if name in REMARKS:
        yield REMARKS[name]
    first_paths = {text: path for path, text in reversed(_licences(files).items())}
    for text, path in reversed(first_paths.items()):
        yield f"--- {path} ---\n\n{text}"


def _licences(files: Files) -> dict[str, str]:
    paths = sorted(filter(_LICENCE_FILE.search, files), key=lambda path: (path.count("/"), path))
    return {path: files[path].decode(errors="replace").strip() for path in paths}
