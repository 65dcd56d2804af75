"""The service worker, with the list of the files that it keeps for use offline."""

import json
from pathlib import Path

from logreg_ui.hosts.site.publishing import libraries, runtime
from logreg_ui.hosts.site.publishing.files import digest, write_hashed
from logreg_ui.screen.feature import PAGES

SCRIPT = Path(__file__).parents[1] / "service_worker.bundle.js"
#: Python computes every screen, so the prepared ones are left out.
PRECACHED = (f"{runtime.FOLDER}/*", f"{libraries.FOLDER}/*", "app/*/lectures.json")


def write_service_worker(site: Path) -> None:
    """It keeps the pages by hashed names too, so that no cache can give it another version's."""
    contents = {page: (site / page / "index.html").read_bytes() for page in PAGES}
    pages = {
        page: "app/" + write_hashed(site / "app", "page.html", contents[page]) for page in PAGES
    }
    found = (file for pattern in PRECACHED for file in site.glob(pattern))
    files = sorted(file.relative_to(site).as_posix() for file in found)
    hashed = [{"url": path, "revision": None} for path in (*files, *pages.values())]
    notices = {"url": "notices.txt", "revision": digest((site / "notices.txt").read_bytes())}
    listing = json.dumps({"files": [*hashed, notices], "pages": pages})
    script = f"self.SITE = {listing};\n{SCRIPT.read_text(encoding='utf-8')}"
    (site / "service-worker.js").write_text(script, encoding="utf-8")
