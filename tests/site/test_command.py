"""What `logreg-playground` does with its arguments, and with a folder."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from logreg_ui.hosts import command
from logreg_ui.hosts.site.publishing import publish
from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.folder import RECORD, STAGING, replacing
from logreg_ui.lectures.lecture import LONGEST_READ, Lecture

ROOT = Path(__file__).parents[2]
OLD = {"index.html": "old", "gone/deep/a.bin": "old", "kept/b.bin": "old"}
NEW = {"index.html": "new", "kept/c.bin": "new", "fresh/index.html": "new"}
USERS = {"CNAME": "mine", ".git/HEAD": "mine", "kept/notes.txt": "mine"}


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def put(folder, files):
    with replacing(folder) as site:
        write(site, files)


def everything(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_text()
        for path in folder.rglob("*")
    }


def files_in(folder):
    return {path: text for path, text in everything(folder).items() if text and path != RECORD}


@pytest.fixture
def site(tmp_path):
    put(tmp_path / "site", OLD)
    write(tmp_path / "site", USERS)
    return tmp_path / "site"


@pytest.fixture
def ending(monkeypatch, tmp_path):
    """Runs the command as far as its slow work, which Ctrl-C stops. Gives what it exits with."""

    def interrupted(progress):
        raise KeyboardInterrupt

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["logreg-playground", *arguments])
        with pytest.raises(SystemExit) as stop:
            command.main()
        return stop.value.code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(publish, "fetch", interrupted)
    return run


def test_other_arguments_go_on_to_streamlit(monkeypatch):
    launched = []
    monkeypatch.setattr(command, "launch", launched.append)
    monkeypatch.setattr(sys, "argv", ["logreg-playground", "--server.port=1"])
    command.main()
    assert launched == [["--server.port=1"]]


def test_help_names_publishing_and_neither_imports_streamlit():
    code = """
import sys, logreg_ui.hosts.command as command, logreg_ui.hosts.site.publishing.publish
command.main()
assert "streamlit" not in sys.modules"""
    said = subprocess.check_output([sys.executable, "-c", code, "--help"], cwd=ROOT, text=True)
    assert "publish FOLDER" in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        ("[1]", "not a lecture"),
        (" " * (LONGEST_READ + 1), "at most 2 MB"),
        (Lecture().to_json(), "no slides"),
    ],
    ids=["missing", "other", "large", "empty"],
)
def test_a_bad_lecture_is_named_before_any_work(ending, tmp_path, content, cause):
    write(tmp_path, {"week 3.json": content} if content else {})
    good = str(ROOT / "tests/stored/lecture-1.json")
    said = ending("publish", "site", "--lecture", good, "--lecture", "week 3.json")
    assert "week 3.json" in said and cause in said
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("folder", "cause"),
    [("mine", "not a site that"), ("mine/a.txt", "is a file"), ("no/site", "no folder no")],
)
def test_a_place_that_is_not_ours_is_left_alone(ending, tmp_path, folder, cause):
    write(tmp_path, {"mine/a.txt": "mine"})
    before = everything(tmp_path)
    assert cause in ending("publish", folder)
    assert everything(tmp_path) == before


def test_no_permission_is_said(ending, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert "site cannot be written to: Permission denied" in ending("publish", "site")


@pytest.mark.parametrize("folder", ["site", "new", "empty"])
def test_ctrl_c_leaves_things_as_they_were(ending, site, tmp_path, folder):
    (tmp_path / "empty").mkdir()
    before = everything(tmp_path)
    assert ending("publish", folder) == 130
    assert everything(tmp_path) == before


def test_publishing_again_replaces_only_what_was_published(site):
    put(site, NEW)
    assert files_in(site) == NEW | USERS
    assert not (site / "gone").exists() and not (site / STAGING).exists()


@pytest.mark.parametrize("moves", range(7))
def test_a_stop_at_any_move_leaves_the_old_site_whole(site, monkeypatch, moves):
    before, replace, count = everything(site), Path.replace, iter(range(99))

    def move_and_stop(source, target):
        replace(source, target)
        if next(count) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", move_and_stop)
    with pytest.raises(KeyboardInterrupt):
        put(site, NEW)
    assert everything(site) == before


def test_a_users_file_is_not_overwritten_by_a_new_page(site):
    write(site, {"fresh/index.html": "mine"})
    before = everything(site)
    with pytest.raises(PublishError, match="fresh"):
        put(site, NEW)
    assert everything(site) == before


def test_a_record_cannot_reach_outside_its_folder(site, tmp_path):
    write(tmp_path, {"thesis.txt": "mine"})
    (site / RECORD).write_text(json.dumps({"files": [*OLD, "../thesis.txt"]}))
    put(site, NEW)
    assert (tmp_path / "thesis.txt").exists()


def test_what_a_killed_publishing_left_is_cleared(tmp_path):
    write(tmp_path, {f"{STAGING}/new/half.bin": "old"})
    put(tmp_path, NEW)
    assert files_in(tmp_path) == NEW
