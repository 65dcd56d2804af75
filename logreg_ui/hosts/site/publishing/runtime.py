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
from zipfile import ZipFile

from logreg_ui.hosts.site.publishing import contents, pins, programs
from logreg_ui.hosts.site.publishing.cache import digest, kept, scratch, write_hashed
from logreg_ui.hosts.site.publishing.downloads import Files, Packages, zipped_files
from logreg_ui.hosts.site.publishing.errors import PublishError

HERE = Path(__file__).parent
FOLDER = "runtime"
SCRIPTS = ("precompile.mjs", "precompile.py")
#: A change to any of these makes the kept packs stale.
RECIPE = (*SCRIPTS, "pins.py", "contents.py", "runtime.py")
PYODIDE_FILES = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
AT_START = (*PYODIDE_FILES, "start", "playground")


def write_runtime(site: Path, packages: Packages, progress: Callable[[str], None]) -> str:
    """Returns the path in the site of the manifest, which names every other file."""
    own = contents.own_files()
    imports = [*contents.imported_by(own), *contents.IMPORTED_LATE]
    recipe = [(HERE / name).read_bytes() for name in RECIPE]

    def pack_libraries(folder: Path) -> None:
        progress("Compiling Python and numpy for the browser (kept for next time)")
        _pack_libraries(folder, packages, imports)

    def pack_playground(folder: Path) -> None:
        progress("Compiling the playground")
        _write_packs(folder, _precompiled(packages, own, {}))

    folders = (
        kept("libraries", digest(*recipe, *map(str.encode, imports)), pack_libraries),
        kept("playground", digest(*recipe, _packed(own)), pack_playground),
    )
    parts = {
        file.stem: {
            "file": write_hashed(site / FOLDER, file.name, file.read_bytes()),
            "size": file.stat().st_size,
        }
        for folder in folders
        for file in sorted(folder.glob("*.bin"))
    }
    lock = json.loads(packages[pins.PYODIDE]["pyodide-lock.json"])
    manifest = {
        "settings": {
            "lockFileContents": lock | {"packages": {}},  # so that Pyodide fetches none
            "env": {"PYTHONPATH": f"/{contents.STANDARD}"},
        },
        "start": {name: parts.pop(name) for name in AT_START},
        "deferred": parts,
    }
    return f"{FOLDER}/{write_hashed(site / FOLDER, 'python.json', json.dumps(manifest).encode())}"


def _pack_libraries(folder: Path, packages: Packages, imports: list[str]) -> None:
    files = contents.library_files(packages)
    job = {
        "imports": {"start": imports} | contents.DEFERRED,
        "claims": {name: pack for pack, names in contents.DEFERRED.items() for name in names},
        "modules": {path: contents.module_of(path) for path in files},
    }
    packs = _precompiled(packages, files, job)
    deferred = {
        contents.module_of(path): name for name in packs if name != "start" for path in packs[name]
    }
    packs["start"]["lib/deferred.json"] = json.dumps(deferred).encode()
    _write_packs(folder, packs)
    for name, path in PYODIDE_FILES.items():
        _write_compressed(folder, name, packages[pins.PYODIDE][path])


def _precompiled(packages: Packages, files: Files, job: Mapping[str, object]) -> dict[str, Files]:
    node, pyodide = programs.node(), packages[pins.PYODIDE]
    with scratch() as work:
        for name in (*PYODIDE_FILES.values(), "python_stdlib.zip", "pyodide-lock.json"):
            (work / name).write_bytes(pyodide[name])
        for name in SCRIPTS:
            (work / name).write_bytes((HERE / name).read_bytes())
        with ZipFile(work / "job.zip", "w") as archive:
            for path, content in (files | {"job.json": json.dumps(job).encode()}).items():
                archive.writestr(path, content)
        succeeded, said = programs.run([*node, SCRIPTS[0]], work)
        if not (succeeded and (work / "done.zip").exists()):
            raise PublishError(
                f"Python for the browser failed under Node:{programs.last_words(said, 1)}"
            )
        packs: dict[str, Files] = defaultdict(dict)
        for name, content in zipped_files(ZipFile(work / "done.zip")).items():
            pack, _, path = name.partition("/")
            packs[pack][path] = content
    return packs


def _packed(files: Files) -> bytes:
    paths = sorted(files, key=lambda path: (Path(path).suffix, path))  # like compresses with like
    index = json.dumps([[path, len(files[path])] for path in paths])
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def _write_packs(folder: Path, packs: Mapping[str, Files]) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: _write_compressed(folder, name, _packed(packs[name])), packs))


def _write_compressed(folder: Path, name: str, content: bytes) -> None:
    """A browser undoes gzip by itself. Later packs have Python to undo xz, which is smaller."""
    small = gzip.compress(content, 7, mtime=0) if name in AT_START else lzma.compress(content)
    (folder / f"{name}.bin").write_bytes(small)
