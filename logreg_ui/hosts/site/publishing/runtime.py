"""Python for the browser: compiled, packed and compressed. js/python.js reads what this writes.

A pack is a line of JSON, which gives each file's path and size, and then the files. Packs are
compressed here by xz and named .bin, so that nothing depends on how a server treats a kind of file.
"""

import json
import lzma
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
#: In the order of their download. The first has Pyodide, and the modules that it needs to start.
AT_START = ("boot", "libraries", "playground")


def write_runtime(site: Path, packages: Packages, progress: Callable[[str], None]) -> str:
    """Returns the path in the site of the manifest, which names every other file."""
    packs = {
        name: {"file": write_hashed(site / FOLDER, f"{name}.bin", content), "size": len(content)}
        for name, content in _packs(packages, progress).items()
    }
    lock = json.loads(packages[pins.PYODIDE]["pyodide-lock.json"])
    manifest = {
        "settings": {
            "lockFileContents": lock | {"packages": {}},  # so that Pyodide fetches none
            "env": {"PYTHONPATH": f"/{contents.STANDARD}"},
        },
        "atStart": [packs.pop(name) for name in AT_START],
        "deferred": packs,
    }
    return f"{FOLDER}/{write_hashed(site / FOLDER, 'python.json', json.dumps(manifest).encode())}"


def _packs(packages: Packages, progress: Callable[[str], None]) -> Files:
    own = contents.own_files()
    imports = [*contents.imported_by(own), *contents.IMPORTED_LATE]
    recipe = [(HERE / name).read_bytes() for name in RECIPE]

    def python() -> Files:
        progress("Compiling Python and numpy for the browser (kept for next time)")
        return _compressed(_library_packs(packages, imports))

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
    later = [name for name in packs if name not in AT_START]
    deferred = {contents.module_of(path): name for name in later for path in packs[name]}
    packs["libraries"]["lib/deferred.json"] = json.dumps(deferred).encode()
    packs["boot"] |= {name: packages[pins.PYODIDE][name] for name in PYODIDE_FILES}
    return {name: _packed(packs[name]) for name in packs}


def _precompiled(packages: Packages, files: Files, job: Mapping[str, object]) -> dict[str, Files]:
    node, pyodide = programs.node(), packages[pins.PYODIDE]
    with scratch() as work:
        for name in (*PYODIDE_FILES, "python_stdlib.zip", "pyodide-lock.json"):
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


def _compressed(packs: Files) -> Files:
    compress = partial(lzma.compress, check=lzma.CHECK_CRC32)
    with ThreadPoolExecutor() as pool:
        return dict(zip(packs, pool.map(compress, packs.values()), strict=True))
