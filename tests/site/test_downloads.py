"""What is said when something is missing. The real pip and npm ask registries that we set up."""

import os
import socket

import pytest

from logreg_ui.hosts.site.publishing import cache, downloads, pins, programs
from logreg_ui.hosts.site.publishing.errors import PublishError
from tests.site.static_host import static_host


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def refusal():
    with pytest.raises(PublishError) as refused:
        downloads.fetch(print)
    return str(refused.value)


@pytest.fixture(params=["pip", "npm"])
def asking(request, monkeypatch, tmp_path):
    """Gives the refusal when one client asks for one package at an address."""

    def ask(address):
        for name in [name for name in os.environ if name.lower().startswith(("pip_", "npm_"))]:
            monkeypatch.delenv(name)
        settings = {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": address,
            "no_proxy": "127.0.0.1",
        }
        settings |= {"npm_config_registry": address, "npm_config_cache": str(tmp_path / "npm")}
        for name, value in (settings | {"npm_config_update_notifier": "false"}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(pins, "NPM", {"katex": "0.1.2"} if request.param == "npm" else {})
        monkeypatch.setattr(pins, "WHEELS", {"segno": "0.1.2"} if request.param == "pip" else {})
        return refusal().removeprefix(request.param)

    return ask


def test_no_network(asking):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = asking(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
    assert said.startswith(" could not reach its registry")


def test_a_version_that_the_registry_lacks(asking, tmp_path):
    with static_host(tmp_path) as space:
        said = asking(space.address)
    assert said.startswith(" did not find") and "0.1.2 in" in said


@pytest.mark.parametrize(
    ("version", "cause"),
    [(None, "needs Node.js"), ("v16.20.0", "v16.20.0 is too old"), ("v22.1.0", "needs npm")],
)
def test_node_or_npm_is_missing(tmp_path, monkeypatch, version, cause):
    if version:
        (tmp_path / "node").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cause in refusal()


def test_pip_is_missing(monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    assert "uv pip install pip" in refusal()


def test_a_damaged_package_is_removed(monkeypatch):
    monkeypatch.setattr(pins, "NPM", {})
    monkeypatch.setattr(pins, "WHEELS", {"segno": "1"})
    file = cache.cache_folder() / downloads.FOLDER / "segno-1-py3-none-any.whl"
    file.parent.mkdir(parents=True)
    file.write_text("cut short")
    assert "damaged" in refusal() and not file.exists()


def test_kept_work_is_done_again_only_if_it_is_damaged():
    assert cache.kept("work", "key", lambda: {"a": b"first"}) == {"a": b"first"}
    assert cache.kept("work", "key", dict) == {"a": b"first"}
    [file] = cache.cache_folder().iterdir()
    file.write_bytes(file.read_bytes().replace(b"first", b"wrong"))
    assert cache.kept("work", "key", lambda: {"a": b"again"}) == {"a": b"again"}
