"""Runs in Pyodide under Node: sorts Python's files into packs, and compiles them.

job.zip holds files by their paths in Pyodide, and job.json. done.zip gets each under its pack.
What this script imports counts as needed at the start, so it imports little.
"""

import json
import marshal
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import PurePosixPath
from types import CodeType
from typing import Any
from zipfile import ZipFile

#: Pyodide reads its own docstrings when it starts.
KEEP_DOCSTRINGS = ("pyodide", "_pyodide")
#: The course and the exported scripts read these as text.
KEEP_SOURCE = ("/logreg_core/", "/exports/notebook_drawing.py")
#: An entry of CPython's location table: the next 16 bytes of code are on the same line.
SAME_LINE = b"\xef\x00"
UNCHECKED_HASH = (1).to_bytes(4, "little")


def without_line_numbers(code: CodeType) -> CodeType:
    """A traceback through it gives each function's first line. This saves 0.2 MB."""
    inner = [without_line_numbers(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    table = SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_linetable=table, co_consts=tuple(inner))


def bytecode(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, f"/{path}", "exec", dont_inherit=True, optimize=optimize)
    if "/logreg_" not in path:
        code = without_line_numbers(code)
    return MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)


def own_code(files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for path, content in files.items():
        if not path.endswith(".py"):
            yield f"playground/{path}", content
        elif any(each in path for each in KEEP_SOURCE):
            yield f"playground/{path}", content
            yield f"playground/{cache_from_source(path)}", bytecode(path, content, 0)
        else:
            yield f"playground/{path}c", bytecode(path, content, 2)


def sorted_by_need(files: dict[str, bytes], job: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
    """A module goes in the first pack that imports or claims it, and otherwise in "rest"."""
    pack_of: dict[str, str] = {}
    for pack, imports in job["imports"].items():
        for name in imports:
            import_module(name)
        pack_of = dict.fromkeys(sys.modules, pack) | pack_of
    for path, content in files.items():
        module = job["modules"][path]
        package = module.partition(".")[0]
        pack = pack_of.get(module) or job["claims"].get(package, "rest")
        if pack != "rest" and PurePosixPath(path).suffix == ".py":
            optimize = 0 if package in KEEP_DOCSTRINGS else 2
            yield f"{pack}/{path}c", bytecode(path, content, optimize)
        else:
            yield f"{pack}/{path}", content


def main() -> None:
    with ZipFile("job.zip") as given, ZipFile("done.zip", "w") as done:
        files = {path: given.read(path) for path in given.namelist()}
        job = json.loads(files.pop("job.json"))
        if job:
            given.extractall("/", [path for path in files if "/site-packages/" in path])
            sys.path_importer_cache.clear()
        for path, content in sorted_by_need(files, job) if job else own_code(files):
            done.writestr(path, content)


if __name__ == "__main__":
    main()
