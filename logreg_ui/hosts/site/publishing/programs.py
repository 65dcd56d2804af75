"""Finding and running Node, npm and pip."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.pins import OLDEST_NODE

GET_NODE = f"Install Node.js {OLDEST_NODE} or later, with npm, from https://nodejs.org."


def run(command: Sequence[str], folder: Path | None = None) -> tuple[bool, str]:
    """Whether it succeeded, and all that it said."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return done.returncode == 0, done.stdout


def last_words(said: str, lines: int = 4) -> str:
    return "".join(f"\n    {line[:300]}" for line in said.strip().splitlines()[-lines:])


def node() -> list[str]:
    path = shutil.which("node")
    version = path and re.search(r"v(\d+)[.\d]*", run([path, "--version"])[1])
    if not (path and version):
        raise PublishError(f"Publishing needs Node.js, which was not found. {GET_NODE}")
    if int(version[1]) < OLDEST_NODE:
        raise PublishError(f"Node.js {version[0]} is too old for publishing. {GET_NODE}")
    return [path]


def npm() -> list[str]:
    path = shutil.which("npm")  # on Windows this finds npm.cmd, which a bare name would not
    if not path:
        raise PublishError(f"Publishing needs npm, which was not found. {GET_NODE}")
    return [path]


def pip() -> list[str]:
    if not find_spec("pip"):
        raise PublishError(
            "Publishing needs pip, which this Python environment lacks. Add it with "
            "`python -m ensurepip`, or under uv with `uv pip install pip`."
        )
    return [sys.executable, "-m", "pip"]
