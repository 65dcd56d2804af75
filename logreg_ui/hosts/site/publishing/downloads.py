"""Fetching the pinned packages through npm and pip, once."""

import re
import tarfile
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import BadZipFile

from logreg_ui.hosts.site.publishing import pins, programs
from logreg_ui.hosts.site.publishing.cache import cache_folder, scratch
from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.files import Files, untarred, unzipped

#: The files of each package, by their paths inside it.
Packages = Mapping[str, Files]

FOLDER = f"packages-{pins.PLATFORM}"
NPM_PACK = ("pack", "--loglevel=error", "--fetch-retries=1", "--fetch-retry-mintimeout=1000")
PIP_DOWNLOAD = (
    *("download", "--quiet", "--disable-pip-version-check", "--no-input", "--retries=2"),
    *("--no-deps", "--only-binary=:all:"),
    *(f"--platform={pins.PLATFORM}", f"--python-version={pins.PYTHON}"),
)
# pip also says "No matching distribution" when it is offline, so this is asked first.
_OFFLINE = re.compile(
    r"connection broken|Could not fetch URL|ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|E\w+UNREACH"
)
_NOT_FOUND = re.compile(r"No matching (?:distribution|version) found for (\S+\w)|404 .*'(\S+)'")


def fetch(progress: Callable[[str], None]) -> Packages:
    from_npm = [f"{name}@{pin}" for name, pin in pins.NPM.items() if not _kept_file(name)]
    from_pip = [f"{name}=={pin}" for name, pin in pins.WHEELS.items() if not _kept_file(name)]
    commands = {}
    if from_npm:
        programs.node()
        commands["npm"] = [*programs.npm(), *NPM_PACK, *from_npm]
    if from_pip:
        commands["pip"] = [*programs.pip(), *PIP_DOWNLOAD, *from_pip]
    if commands:
        progress(f"Downloading {len(from_npm + from_pip)} packages into {cache_folder()}")
        with ThreadPoolExecutor() as pool:
            list(pool.map(_download, commands, commands.values()))
    return {name: _unpacked(name) for name in pins.NPM | pins.WHEELS}


def _kept_file(name: str) -> Path | None:
    if name in pins.NPM:
        pattern = f"{name.lstrip('@').replace('/', '-')}-{pins.NPM[name]}.tgz"
    else:
        pattern = f"{name}-{pins.WHEELS[name]}-*.whl"
    return next((cache_folder() / FOLDER).glob(pattern), None)


def _download(client: str, command: list[str]) -> None:
    with scratch() as folder:
        succeeded, said = programs.run(command, folder)
        if not succeeded:
            raise PublishError(_reason(client, said))
        (cache_folder() / FOLDER).mkdir(exist_ok=True)
        for file in [*folder.glob("*.tgz"), *folder.glob("*.whl")]:
            file.replace(cache_folder() / FOLDER / file.name)


def _reason(client: str, said: str) -> str:
    if _OFFLINE.search(said):
        return (
            f"{client} could not reach its registry. The first publishing needs the network: check "
            f"the connection, and {client}'s settings for a proxy or mirror."
        )
    if missing := _NOT_FOUND.search(said):
        return (
            f"{client} did not find {missing[1] or missing[2]} in its registry. "
            "If you use a mirror, it may lack that version."
        )
    return f"{client} could not download the site's packages. It said:{programs.last_words(said)}"


def _unpacked(name: str) -> Files:
    file = _kept_file(name)
    if not file:
        raise PublishError(f"{name} was downloaded, but its file is not in {cache_folder()}.")
    try:
        return (unzipped if name in pins.WHEELS else untarred)(file.read_bytes())
    except (BadZipFile, tarfile.TarError, EOFError, zlib.error) as error:
        file.unlink()
        raise PublishError(
            f"The kept copy of {name} was damaged, and is now removed. Publish again to fetch it."
        ) from error
