"""From lecture files and a folder's name to a site."""

from collections.abc import Callable, Sequence
from pathlib import Path

from logreg_core import DataError
from logreg_ui.hosts.site.pages import write_pages
from logreg_ui.hosts.site.publishing.downloads import fetch
from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.folder import replacing
from logreg_ui.hosts.site.publishing.libraries import write_libraries
from logreg_ui.hosts.site.publishing.notices import notices
from logreg_ui.hosts.site.publishing.offline import write_service_worker
from logreg_ui.hosts.site.publishing.runtime import write_runtime
from logreg_ui.lectures.lecture import LONGEST_READ, Lecture


def publish(folder: Path, lecture_files: Sequence[Path], progress: Callable[[str], None]) -> None:
    lectures = [read_lecture(file) for file in lecture_files]
    for file, lecture in zip(lecture_files, lectures, strict=True):
        if lecture != lecture.without_notes():
            progress(f"{file} has private notes. The site leaves them out; keep the file private.")
    with replacing(folder) as site:
        write_pages(site, write_assets(site, progress), lectures, progress)
        write_service_worker(site)


def write_assets(site: Path, progress: Callable[[str], None]) -> dict[str, str]:
    """Writes all but the pages. Returns the paths in the site of the files that pages name."""
    packages = fetch(progress)
    runtime = write_runtime(site, packages, progress)
    progress("Writing the libraries and their notices")
    # The mark tells a browser that this is UTF-8, where the server does not.
    (site / "notices.txt").write_text(notices(packages), encoding="utf-8-sig")
    (site / ".nojekyll").touch()
    return write_libraries(site, packages) | {"runtime": runtime}


def read_lecture(file: Path) -> Lecture:
    try:
        with file.open("rb") as opened:
            lecture = Lecture.from_json(opened.read(LONGEST_READ + 1))
    except OSError as error:
        raise PublishError(f"The lecture {file} cannot be read: {error.strerror}.") from error
    except DataError as error:
        raise PublishError(f"{file}: {error}") from error
    if not lecture.slides:
        raise PublishError(f"{file}: This lecture has no slides.")
    return lecture
