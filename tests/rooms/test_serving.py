import asyncio
import gzip
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Thread

import ifaddr
import pytest
import uvicorn
from starlette.applications import Starlette

from logreg_ui.app.update import update
from logreg_ui.requests.navigation import Go
from logreg_ui.rooms.requests import (
    CloseRoom,
    ForgetRoom,
    OpenRoom,
    ResumeRoom,
    ShowQrCode,
    UseAddress,
)
from logreg_ui.rooms.server import listener_process, routes, synchroniser
from logreg_ui.rooms.server.hub import Hub
from logreg_ui.rooms.server.network import is_at_the_machine, own_addresses, ranked
from logreg_ui.rooms.server.store import Store
from logreg_ui.rooms.server.streamlit_server import Visit
from logreg_ui.rooms.state import ROOMS_PER_BROWSER, RoomReport, RoomState
from logreg_ui.screen.questions import Prompt
from logreg_ui.state.state import State
from tests.rooms.phones import phone

HERE = {"host": "localhost:8501", "origin": "http://localhost:8501", "connection": "Upgrade"}


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "rooms.sqlite")


@pytest.fixture
def base(store, monkeypatch):
    hub, listener = Hub(store), socket.create_server(("127.0.0.1", 0))
    monkeypatch.setattr(routes, "_hub", lambda: hub)
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes.routes("ml/")), log_config=None))
    (thread := Thread(target=server.run, args=[[listener]])).start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}/ml/"
    server.should_exit = True
    thread.join()


def run(scenario):
    """In a thread, since a browser test may have left Playwright's loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, asyncio.wait_for(scenario, 30)).result()


def test_phones_hear_views_and_the_lecturer_hears_counts(store, base):
    code, secret = room = store.create()
    store.set_vote(*room, "v", Prompt("number"))

    async def lecture():
        async with phone(base + code.upper()) as one, phone(base + code, secret=secret) as lecturer:
            store.show(*room, gzip.compress(b'{"title": "Next"}'))
            assert (await one.until("view"))["view"] == {"title": "Next"}
            assert "Type a number" in (await one.answer("v", "twelve"))["refused"]
            assert (await one.answer("v", "−1,5"))["kept"] == [-1.5]
            while (counts := await lecturer.hear())["answered"] == 0:
                pass
            assert counts == {"vote": "v", "joined": 1, "answered": 1}
            store.set_open(*room, False)
            assert "No room is open" in (await one.until("ended"))["ended"]

    run(lecture())


def test_strangers_and_nonsense_are_turned_away(store, base):
    code, _ = room = store.create()
    store.set_vote(*room, "v", Prompt("number"))

    async def visits():
        for link, greeting in ((base + "222222", {}), (base + code, {"secret": "a guess"})):
            async with phone(link, **greeting) as stranger:
                assert "No room is open" in (await stranger.hear())["ended"]
        for value, said in (("1" * 500, "at most"), ([[1]], "not an answer"), (None, "not an")):
            async with phone(base + code) as one:
                assert said in (await one.answer("v", value))["ended"]

    run(visits())
    assert store.counts(*room)[2] == 0


@pytest.mark.parametrize(
    ("peer", "headers"),
    [
        ("192.0.2.7", {}),
        ("127.0.0.1", {"host": "class.example:8501", "origin": "http://class.example:8501"}),
        ("127.0.0.1", {"host": "localhost:8080", "origin": "http://localhost:8080"}),
        ("127.0.0.1", {"origin": "https://class.example"}),
        ("127.0.0.1", {"connection": "upgrade"}),
        ("127.0.0.1", {"host": "[nonsense:8501"}),
        *(("127.0.0.1", {name: "x"}) for name in ("forwarded", "x-forwarded-for", "via")),
    ],
)
def test_a_user_from_elsewhere_is_not_at_the_machine(peer, headers):
    assert is_at_the_machine("127.0.0.1", 8501, HERE) and is_at_the_machine("::1", 8501, HERE)
    assert not is_at_the_machine(peer, 8501, HERE | headers)


def test_wifi_comes_first_and_containers_last():
    found = {"127.0.0.1": "lo", "192.0.2.1": "docker0", "169.254.3.3": "en5", "192.0.2.2": "eth0"}
    assert list(ranked([*found.items(), ("192.0.2.3", "wlp3s0")]).values()) == [
        "wlp3s0",
        "eth0",
        "docker0",
    ]


def test_adapters_have_two_names_on_windows(monkeypatch):
    names = [
        ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter"),
        ("Ethernet 2", "TAP-Windows Adapter V9"),
        ("Ethernet", "Realtek PCIe GbE Family Controller"),
        ("WLAN", "Realtek RTL8822CE PCIe Adapter"),
    ]
    adapters = [
        ifaddr.Adapter("{guid}", hardware, [ifaddr.IP(f"192.0.2.{i}", 24, connection)])
        for i, (connection, hardware) in enumerate(names, 1)
    ]
    monkeypatch.delenv("LOGREG_ROOM_ADDRESS", raising=False)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert list(own_addresses())[:2] == ["192.0.2.4", "192.0.2.3"]


def test_a_port_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listener_process.listening("127.0.0.1", port) as other:
            assert other.getsockname()[1] != port
    with listener_process.listening("127.0.0.1", port) as same:
        assert same.getsockname()[1] == port


class Lecturer:
    """With listeners that only note where they would listen."""

    def __init__(self, store, monkeypatch, base="http://localhost:8501/", here=True, widely=False):
        self.base, self.listening, self.state = (
            base,
            {},
            State().updated(RoomState, report=RoomReport()),
        )
        self.addresses = {"192.0.2.3": "wlan0", "192.0.2.9": "eth0"}
        self.synchroniser = synchroniser.RoomSynchroniser(Visit(Path("app.py"), here, widely))
        monkeypatch.setattr(synchroniser, "shared_store", lambda: store)
        monkeypatch.setattr(synchroniser, "own_addresses", lambda: self.addresses)
        monkeypatch.setattr(synchroniser, "_listeners", lambda _: self)

    def open(self, code, address, port):
        self.listening[code] = address
        return 8600

    def leave(self, code):
        self.listening.pop(code, None)

    def do(self, request):
        self.state = self.synchroniser.synchronise(update(self.state, request), self.base)
        room, report = self.state[RoomState].room, self.state[RoomState].report
        return room and (
            report.link.removesuffix(room.code),
            report.reach,
            *self.listening.values(),
        )


def test_a_laptop_listens_only_where_and_while_the_lecturer_asks(store, monkeypatch):
    lecturer = Lecturer(store, monkeypatch)
    lecturer.addresses, networks = {}, lecturer.addresses
    assert lecturer.do(OpenRoom()) == (lecturer.base, "offline")
    lecturer.addresses = networks
    assert lecturer.do(ShowQrCode()) == ("http://192.0.2.3:8600/", "listener", "192.0.2.3")
    assert lecturer.do(UseAddress("192.0.2.9")) == (
        "http://192.0.2.9:8600/",
        "listener",
        "192.0.2.9",
    )
    assert lecturer.do(UseAddress("0.0.0.0")) == (lecturer.base, "moved")
    lecturer.do(UseAddress("192.0.2.3"))
    lecturer.addresses = {"198.51.100.4": "wlan0"}
    assert lecturer.do(ShowQrCode()) == (lecturer.base, "moved")
    lecturer.do(UseAddress("198.51.100.4"))
    code = lecturer.state[RoomState].room.code
    lecturer.do(CloseRoom())
    assert not lecturer.listening and not store.status(code).open
    lecturer.do(OpenRoom())
    assert lecturer.listening == {code: "198.51.100.4"} and store.status(code).open
    lecturer.do(CloseRoom())
    assert lecturer.do(ForgetRoom()) is None and store.view(code) is None


def test_an_app_that_can_be_reached_opens_nothing_more(store, monkeypatch):
    lecturer = Lecturer(store, monkeypatch, widely=True)
    assert lecturer.do(OpenRoom()) == ("http://192.0.2.3:8501/", "server")
    for base, reach in (("https://class.example/ml/", "server"), (lecturer.base, "unnamed")):
        visitor = Lecturer(store, monkeypatch, base, here=False)
        visitor.do(OpenRoom())
        assert visitor.do(UseAddress("192.0.2.3")) == (base, reach)
        assert not visitor.state[RoomState].report.addresses


def test_one_browser_has_a_limited_number_of_rooms(store, monkeypatch):
    tabs = [Lecturer(store, monkeypatch, here=False) for _ in range(ROOMS_PER_BROWSER + 1)]
    for tab in tabs:
        tab.synchroniser.browser = "one browser"
    assert [bool(tab.do(OpenRoom())) for tab in tabs] == [True] * ROOMS_PER_BROWSER + [False]
    assert "already has 5 rooms" in tabs[-1].state.ui.notices[0]
    tabs[0].do(CloseRoom())
    assert tabs[-1].do(OpenRoom())


def test_a_state_with_the_wrong_secret_has_no_room(store, monkeypatch):
    lecturer = Lecturer(store, monkeypatch)
    lecturer.do(OpenRoom())
    other = Lecturer(store, monkeypatch)
    other.state = lecturer.state.updated(
        RoomState, room=replace(lecturer.state[RoomState].room, secret="a guess")
    )
    assert other.do(CloseRoom()) is None and store.status(lecturer.state[RoomState].room.code).open


def test_only_another_tab_of_the_lecturers_browser_can_take_a_room_over(
    store, monkeypatch, tmp_path
):
    first, second, stranger = tabs = [Lecturer(store, monkeypatch, here=False) for _ in range(3)]
    for tab, browser in zip(tabs, ("her browser", "her browser", "another"), strict=True):
        tab.synchroniser.browser = browser
    first.do(OpenRoom())
    first.do(Go("lessons", "2"))
    room = first.state[RoomState].room
    for tab in (second, stranger):
        tab.do(Go("lecture"))
    assert (
        list(second.state[RoomState].report.bookmarks),
        stranger.state[RoomState].report.bookmarks,
    ) == ([room.code], {})
    stranger.state = second.state
    assert stranger.do(ResumeRoom(room.code)) is None

    second.do(ResumeRoom(room.code))
    assert second.state[RoomState].room.votes == room.votes and second.state.here.section == "2"
    assert first.do(CloseRoom()) is None and "another tab" in first.state.ui.notices[0]
    assert store.status(room.code).open and room.code in first.state[RoomState].report.bookmarks
    held = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert room.secret.encode() not in held and b"her browser" not in held
    second.do(CloseRoom())
    assert not store.bookmarks("her browser")  # nothing is left to go back for
