"""Python for the browser: compiled, packed and compressed. js/python.js reads what this writes.

A pack is a line of JSON, which gives each file's path and size, and then the files. Packs are
compressed here and named .bin, so that nothing depends on how a server treats a kind of file.
"""

import gzip
import json
import lzma
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from logreg_ui.hosts.site.publishing import contents, pins, programs
from logreg_ui.hosts.site.publishing.cache import kept, scratch
from logreg_ui.hosts.site.publishing.downloads import Packages
from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.files import Files, digest, unzipped, write_hashed, zipped

HERE = Path(__file__).parent
FOLDER = "runtime"
SCRIPTS = ("precompile.mjs", "precompile.py")
#: A change to any of these makes the kept packs stale.
RECIPE = (*SCRIPTS, "pins.py", "contents.py", "runtime.py")
PYODIDE_FILES = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
#: A browser undoes gzip by itself. Once Python is up it undoes xz, which is a third smaller.
BEFORE_PYTHON = (*PYODIDE_FILES, "boot")
AT_START = ("libraries", "playground")


def write_runtime(site: Path, packages: Packages, progress: Callable[[str], None]) -> str:
    """Returns the path in the site of the manifest, which names every other file."""
    parts = {
        name: {"file": write_hashed(site / FOLDER, f"{name}.bin", content), "size": len(content)}
        for name, content in _parts(packages, progress).items()
    }
    lock = json.loads(packages[pins.PYODIDE]["pyodide-lock.json"])
    manifest = {
        "settings": {
            "lockFileContents": lock | {"packages": {}},  # so that Pyodide fetches none
            "env": {"PYTHONPATH": f"/{contents.STANDARD}"},
        },
        "beforePython": {name: parts.pop(name) for name in BEFORE_PYTHON},
        "atStart": {name: parts.pop(name) for name in AT_START},
        "deferred": parts,
    }
    return f"{FOLDER}/{write_hashed(site / FOLDER, 'python.json', json.dumps(manifest).encode())}"


def _parts(packages: Packages, progress: Callable[[str], None]) -> Files:
    own = contents.own_files()
    imports = [*contents.imported_by(own), *contents.IMPORTED_LATE]
    recipe = [(HERE / name).read_bytes() for name in RECIPE]

    def python() -> Files:
        progress("Compiling Python and numpy for the browser (kept for next time)")
        pyodide = {name: packages[pins.PYODIDE][path] for name, path in PYODIDE_FILES.items()}
        return _compressed(pyodide | _library_packs(packages, imports))

    def playground() -> Files:
        progress("Compiling the playground")
        return _compressed({"playground": _packed(_precompiled(packages, own, {})["playground"])})

    return kept("python", digest(*recipe, *map(str.encode, imports)), python) | kept(
        "playground", digest(*recipe, _packed(own)), playground
    )


def _library_packs(packages: Packages, imports: list[str]) -> Files:
    files = contents.library_files(packages)
    job = {
        "imports": {"boot": ["lzma"], "libraries": imports} | contents.DEFERRED,
        "claims": {name: pack for pack, names in contents.DEFERRED.items() for name in names},
        "modules": {path: contents.module_of(path) for path in files},
    }
    packs = _precompiled(packages, files, job)
    later = [name for name in packs if name not in (*BEFORE_PYTHON, *AT_START)]
    deferred = {contents.module_of(path): name for name in later for path in packs[name]}
    packs["libraries"]["lib/deferred.json"] = json.dumps(deferred).encode()
    return {name: _packed(packs[name]) for name in packs}


def _precompiled(packages: Packages, files: Files, job: Mapping[str, object]) -> dict[str, Files]:
    node, pyodide = programs.node(), packages[pins.PYODIDE]
    with scratch() as work:
        for name in (*PYODIDE_FILES.values(), "python_stdlib.zip", "pyodide-lock.json"):
            (work / name).write_bytes(pyodide[name])
        for name in SCRIPTS:
            (work / name).write_bytes((HERE / name).read_bytes())
        (work / "job.zip").write_bytes(zipped(files | {"job.json": json.dumps(job).encode()}))
        succeeded, said = programs.run([*node, SCRIPTS[0]], work)
        if not (succeeded and (work / "done.zip").exists()):
            raise PublishError(
                f"Python for the browser failed under Node.js:{programs.last_words(said, 1)}"
            )
        done = unzipped((work / "done.zip").read_bytes())
    packs: dict[str, Files] = defaultdict(dict)
    for name, content in done.items():
        pack, _, path = name.partition("/")
        packs[pack][path] = content
    return packs


def _packed(files: Files) -> bytes:
    paths = sorted(files, key=lambda path: (Path(path).suffix, path))  # like compresses with like
    index = json.dumps([[path, len(files[path])] for path in paths])
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def _compressed(parts: Files) -> Files:
    def compress(name: str) -> bytes:
        if name in BEFORE_PYTHON:
            return gzip.compress(parts[name], 7, mtime=0)
        return lzma.compress(parts[name], check=lzma.CHECK_CRC32)

    with ThreadPoolExecutor() as pool:
        return dict(zip(parts, pool.map(compress, parts), strict=True))
