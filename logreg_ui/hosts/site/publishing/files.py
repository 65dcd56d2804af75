"""Sets of files in memory, and names that follow from contents."""

import hashlib
import io
import tarfile
from pathlib import Path
from zipfile import ZipFile

#: Contents, by path.
Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for path in files:
            archive.writestr(path, files[path])
    return content.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def untarred(content: bytes) -> Files:
    """Without the one folder in which npm puts everything."""
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {
            member.name.partition("/")[2]: file.read()
            for member in archive
            if member.isfile() and (file := archive.extractfile(member))
        }


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def write_hashed(folder: Path, name: str, content: bytes) -> str:
    """Returns the file's name, which changes with its content, so no browser has a stale copy."""
    stem, _, suffix = name.rpartition(".")
    file = folder / f"{stem}.{digest(content)}.{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file.name
