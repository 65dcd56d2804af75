"""The site's own files: a page in a folder for each entry of the menu, and the prepared screens."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from logreg_ui.hosts.site.prepared import Prepared
from logreg_ui.hosts.site.worker import published
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.screen.feature import PAGES
from logreg_ui.state.state import State
from logreg_ui.style.theme import ICON
from logreg_ui.web.styles import page_styles

HERE = Path(__file__).parent


def write_pages(
    folder: Path,
    assets: Mapping[str, str],
    lectures: Sequence[Lecture],
    progress: Callable[[str], None],
) -> None:
    lectures = [lecture.without_notes() for lecture in lectures]
    prepared = Prepared(published(State(), lectures))
    menu, files = prepared.menu(), _screen_files(prepared, progress)
    files |= {f"index-{page}.json": _json(prepared.index(page)) for page in PAGES}
    files["lectures.json"] = _json([lecture.to_json(None) for lecture in lectures])
    # A browser may hold files of the last publication, so these have a folder of their own.
    own = f"app/{hashlib.sha256(_json(files).encode()).hexdigest()[:12]}/"
    for name, text in files.items():
        _write(folder / own / name, text)
    styles = page_styles() + _read("page.css")
    # In the page, since a browser refuses a worker's script that a server sends as text/plain.
    worker = {"worker": _read("worker.bundle.js")}
    for page, entry in PAGES.items():
        about = {"page": page, "own": own, "assets": dict(assets), "menu": menu}
        html = Template(_read("page.html")).substitute(
            title=escape(entry.title),
            root="../" if page else "./",
            icon=escape(ICON),
            styles=styles,
            script=_read("bundle.js"),
            site=_json(about | {"files": _first(files, page)} | worker),
        )
        _write(folder / page / "index.html", html)


def _screen_files(prepared: Prepared, progress: Callable[[str], None]) -> dict[str, str]:
    """Many screens have one scene, so that is a file of its own."""
    files = {}
    for number, page in enumerate(prepared.pages()):
        if number % 50 == 0:
            progress(f"Computing the pictures: {number} of at least {len(prepared.states)}")
        if scene := page["scene"]:
            files[f"{scene['id']}.json"] = _json(scene)
        files[f"{number}.json"] = _json(page | {"scene": scene and scene["id"]})
    return files


def _first(files: Mapping[str, str], page: str) -> dict[str, Any]:
    """A page holds its opening screen, so that this takes no further request."""

    def read(name: str) -> Any:
        return json.loads(files[f"{name}.json"])

    index = f"index-{page}"
    number = str(read(index)[""][0])
    scene = read(number)["scene"]
    return {name: read(name) for name in (index, number, scene) if name}


def _json(content: object) -> str:
    """No text in it can end a script."""
    return json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
