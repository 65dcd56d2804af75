"""Which of Python's files a site has, by their paths in Pyodide, and when each is fetched."""

import ast
import re
from pathlib import Path

import logreg_core
import logreg_ui
from logreg_ui.hosts.site.publishing import pins
from logreg_ui.hosts.site.publishing.downloads import Packages
from logreg_ui.hosts.site.publishing.files import Files, unzipped

STANDARD = f"lib/python{pins.PYTHON}/"
INSTALLED = f"{STANDARD}site-packages/"

#: Fetched at the start with what our modules import: libraries import these in mid-call.
IMPORTED_LATE = (
    *("numpy.ma", "numpy.random", "numpy.rec", "_ast_unparse", "_strptime"),
    *("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig"),
)
#: Each pack is fetched when first imported. It has these modules with what they import, and all of
#: any package that is named by itself. What is in no pack goes in "rest".
DEFERRED = {
    "text": (
        "chardet",
        "encodings",
        "importlib.resources.readers",
        "importlib.readers",
        "importlib.resources._adapters",
    ),
    "workbooks": ("openpyxl", "et_xmlfile", "defusedxml"),
    "qr": ("segno",),
}

_FOR_DEVELOPERS = re.compile(
    r"\.(dist-info|data)/|/tests/|_tests\.|\.(pyi|typed|md|rst|yaml)$|/LICENSE"
    r"|^numpy/(f2py|testing|_pyinstaller|random/_examples)/|^numpy/.*(?<!\.py)(?<!\.so)$"
)
#: numpy imports these, so they are emptied.
_ONLY_DOCSTRINGS = re.compile(r"^numpy/_core/_add_newdocs\w*\.py$")
_NOT_FOR_BROWSERS = re.compile(
    r"/(__pycache__|js|css|katex)/|/\.|^logreg_ui/hosts/(streamlit/|notebook/|site/publishing/|command\.py)"
    r"|^logreg_ui/hosts/(site/.*|[^/]*)(?<!\.py)$|^logreg_ui/\w+/server/"
    r"|(?<!replay)\.bundle\.js$|^logreg_ui/(?!player/).*\.css$"
)


def library_files(packages: Packages) -> Files:
    standard = unzipped(packages[pins.PYODIDE]["python_stdlib.zip"])
    return {STANDARD + path: standard[path] for path in standard if path.endswith(".py")} | {
        INSTALLED + path: b"" if _ONLY_DOCSTRINGS.search(path) else content
        for wheel in pins.WHEELS
        for path, content in packages[wheel].items()
        if not _FOR_DEVELOPERS.search(path)
    }


def own_files() -> Files:
    files = {}
    for package in (logreg_core, logreg_ui):
        folder = Path(package.__path__[0])
        for file in sorted(folder.rglob("*")):
            path = file.relative_to(folder.parent).as_posix()
            if file.is_file() and not _NOT_FOR_BROWSERS.search(path):
                files[INSTALLED + path] = file.read_bytes()
    return files


def imported_by(files: Files) -> list[str]:
    """The libraries' modules that these files import at their top."""
    names = set()
    for path, source in files.items():
        for statement in ast.parse(source, path).body if path.endswith(".py") else ():
            match statement:
                case ast.Import(aliases):
                    names |= {alias.name for alias in aliases}
                case ast.ImportFrom(str(name), level=0):
                    names.add(name)
    return sorted(name for name in names if not name.startswith(("logreg_core", "logreg_ui")))


def module_of(path: str) -> str:
    """The module that a file is or, for data, the package that it lies in."""
    *package, name = path.removeprefix(INSTALLED).removeprefix(STANDARD).split("/")
    stem = name.partition(".")[0]
    is_module = name.endswith((".py", ".pyc", ".so")) and stem != "__init__"
    return ".".join([*package, stem] if is_module else package)
