import fcntl

import pytest

import logreg_ui.app  # noqa: F401 - it registers the features
from logreg_ui.hosts.site.publishing.publish import publish
from tests.browser.harness import (
    CLASSROOM,
    PROJECTOR,
    App,
    Site,
    chromium,
    serving,
    with_more_controls,
)
from tests.browser.native_worker import use_native_workers
from tests.site.course import COURSE
from tests.site.static_host import static_host


def pytest_addoption(parser):
    parser.addoption("--pyodide", action="store_true", help="use Pyodide in every test of the site")


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "published", "address"} & set(item.fixturenames):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def streamlit_address():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="session")
def published(tmp_path_factory, worker_id):
    """By whichever of the test processes needs it first."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder if worker_id == "master" else folder.parent
    with (folder / "publishing").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "site/index.html").exists():
            (folder / "week.json").write_text(COURSE.to_json(), encoding="utf-8")
            publish(folder / "site", [folder / "week.json"], print)
    return folder / "site"


@pytest.fixture(scope="session")
def site_address(published):
    with static_host(published) as space:
        yield space.address.rstrip("/")


@pytest.fixture(params=["streamlit", "site"])
def host(request):
    """A browser test runs on both hosts, unless it is marked `on_streamlit` or `on_the_site`."""
    return request.param


@pytest.fixture
def address(host, request):
    return request.getfixturevalue(f"{host}_address")


@pytest.fixture(scope="session")
def browser():
    with chromium(timed=False) as browser:
        yield browser


@pytest.fixture
def visitor(browser, host, address, request):
    """Makes users. Any script error, or request to another machine, fails the test."""
    contexts, faults = [], []
    pyodide = request.config.getoption("pyodide") or request.node.get_closest_marker("pyodide")

    def note_request(request):
        if not request.url.startswith(
            ("http://127.0.0.1:", f"http://{CLASSROOM}:", "blob:", "data:", "file:")
        ):
            faults.append(request.url)

    def arrive(beside=None, first_visit=False, **options):
        """In a browser of their own, or in another tab `beside` a user.

        Unless it is their `first_visit`, they have pressed More controls before.
        """
        if not beside:
            contexts.append(browser.new_context(**{"viewport": PROJECTOR} | options))
            if host == "site" and not pyodide:
                use_native_workers(contexts[-1])
            if not first_visit:
                contexts[-1].add_init_script(with_more_controls(address))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda m: "BidiComponent" in m.text and faults.append(m.text))
        page.on("request", note_request)
        return (Site if host == "site" else App)(page, address)

    yield arrive
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def app(visitor):
    return visitor()
