import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from logreg_core import DataError
from logreg_ui.rooms.server import store as module
from logreg_ui.rooms.server.store import IDLE, KEPT, NoRoom, Store
from logreg_ui.screen.questions import Prompt

CHOICE = Prompt("choice", "Which?", ("this", "that"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "private" / "rooms.sqlite"


def voting(store, prompt=CHOICE, devices="ab"):
    room = store.create()
    store.set_vote(*room, "v", prompt)
    for device in devices:
        store.join(room[0], device)
    return room


def answers(store, room):
    return sorted(store.replies(*room, ["v"])["v"].values())


def test_a_device_has_one_answer_which_it_can_change_until_the_vote_closes(path):
    store = Store(path)
    code, _ = room = voting(store)
    for device, choice in (("a", 1), ("b", 1), ("a", 2)):
        store.answer(code, device, "v", [choice])
    assert store.counts(*room) == ("v", 2, 2)
    for vote, prompt in (("v", None), ("next", CHOICE)):
        store.set_vote(*room, vote, prompt)
        with pytest.raises(DataError, match="vote closed"):
            store.answer(code, "b", "v", [2])
    assert answers(Store(path), room) == [(1,), (2,)]


@pytest.mark.parametrize(
    ("kind", "entered"),
    [
        *(("choice", each) for each in ([3], [0], [1.5], [1, 2], [], [10**390])),
        *(("number", each) for each in ("many", "", "nan", [float("inf")], [float("nan")])),
        *(("boundary", each) for each in ([1, 1, 1, 1], [1, 2], "3")),
    ],
)
def test_what_is_no_answer_is_refused(path, kind, entered):
    store = Store(path)
    room = voting(store, Prompt(kind, "", CHOICE.choices))
    with pytest.raises(DataError):
        store.answer(room[0], "a", "v", entered)
    assert not answers(store, room)


def test_rooms_are_apart_and_only_their_own_secret_works(path):
    store = Store(path)
    one, other = voting(store), voting(store)
    store.answer(one[0], "a", "v", [1])
    store.show(*one, b"mine")
    assert (answers(store, other), store.view(other[0])) == ([], None)
    for method, *rest in (
        (store.set_vote, "v", None),
        (store.set_open, False),
        (store.show, b"theirs"),
        (store.replies, ["v"]),
        (store.counts,),
        (store.stay,),
        (store.delete,),
    ):
        with pytest.raises(NoRoom):
            method(one[0], other[1], *rest)


def test_two_connections_at_once_lose_nothing(path):
    stores = Store(path), Store(path)
    room = voting(stores[0], Prompt("number"), devices="")

    def answer(i):
        stores[i % 2].join(room[0], str(i))
        stores[i % 2].answer(room[0], str(i), "v", f"{i},5")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(answer, range(100)))
    assert answers(stores[1], room) == [(i + 0.5,) for i in range(100)]


def test_the_files_are_private_and_hold_no_secret_or_device(path):
    store = Store(path)
    code, secret = voting(store, devices=["a-phone's-own-name"])
    store.answer(code, "a-phone's-own-name", "v", [1])
    files = list(path.parent.iterdir())
    assert {each.stat().st_mode & 0o077 for each in (path.parent, *files)} == {0}
    held = b"".join(file.read_bytes() for file in files)
    assert code.encode() in held and secret.encode() not in held and b"a-phone" not in held


def test_limits(path, monkeypatch):
    monkeypatch.setattr(module, "MAX_DEVICES", 2)
    monkeypatch.setattr(module, "MAX_ROOMS", 2)
    store = Store(path)
    first, second = voting(store), voting(store)
    with pytest.raises(DataError, match="full"):
        store.join(first[0], "c")
    store.join(first[0], "a")
    store.answer(first[0], "a", "v", [1])
    store.set_open(*first, False)
    with pytest.raises(DataError, match="already has its 2 rooms"):
        store.create()
    store.set_open(*second, False)
    store.create()
    assert store.counts(*first) == ("v", 2, 1)


def test_a_room_that_the_lecturer_has_left_closes_and_is_then_deleted(path, monkeypatch):
    store, start = Store(path), time.time()
    left, attended = voting(store), voting(store)
    store.answer(left[0], "a", "v", [1])
    for passed in (IDLE / 2, IDLE + 9):
        monkeypatch.setattr(time, "time", lambda passed=passed: start + passed)
        store.stay(*attended)
    store.stay(*left)
    assert [store.status(code).open for code, _ in (left, attended)] == [False, True]
    with pytest.raises(NoRoom):
        store.join(left[0], "c")
    assert answers(store, left) == [(1,)]
    monkeypatch.setattr(time, "time", lambda: start + KEPT + 9)
    store.sweep()
    assert left[0] not in "".join(sqlite3.connect(path).iterdump())
