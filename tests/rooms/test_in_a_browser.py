"""A whole lecture, with one presenter and two phones."""

import csv
import gzip
import io
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.slide import Slide
from logreg_ui.screen.questions import Prompt, Question
from tests.browser.harness import CLASSROOM, ROOT, free_port, on_streamlit, serving

FEW = {"v": "2", "n": "30", "steps": "20"}
LECTURE = Lecture("Three questions").extended(
    [
        Slide("Welcome", words="Today: $p=\\frac{1}{1+e^{-s}}$", notes="A private note"),
        Slide("Lines", "", FEW, question=Question(Prompt("boundary", "Where will it go?"))),
        Slide("Pick", question=Question(Prompt("choice", "Which?", ("This", "That")), 2.0)),
        Slide("Guess", question=Question(Prompt("number", "How many?"), 16.0, why="Four fours.")),
    ]
)
COUNT_RECEIPTS = """
window.receipts = { waiting: 0 };
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  if (String(text).startsWith('{"vote"')) receipts.waiting++;
  this.counter ??= ({ data }) =>
    String(data).startsWith('{"to"') && setTimeout(() => receipts.waiting--);
  this.addEventListener("message", this.counter);
  send.call(this, text);
};
"""
pytestmark = on_streamlit
UPRIGHT, SIDEWAYS = {"width": 390, "height": 750}, {"width": 844, "height": 390}


@pytest.fixture
def address(tmp_path, monkeypatch):
    """Each test starts its own servers."""
    monkeypatch.setenv("LOGREG_ROOMS", str(tmp_path / "rooms.sqlite"))
    monkeypatch.setenv("LOGREG_ROOM_ADDRESS", "127.0.0.1")


def scanned(lecturer):
    """From half as many pixels each way, as a camera at the back would have."""
    picture = Image.open(io.BytesIO(lecturer.page.screenshot())).reduce(2)
    [code] = zxingcpp.read_barcodes(picture)
    return code.text


def joined(visitor, link, viewport):
    """The phone, and the list of all that its sockets receive."""
    phone, heard = visitor(viewport=viewport, has_touch=True, is_mobile=True), []
    phone.page.on("websocket", lambda each: each.on("framereceived", lambda x: heard.append(x)))
    phone.page.add_init_script(COUNT_RECEIPTS)
    phone.page.goto(link)
    return phone, heard


def says(phone, words):
    expect(phone.page.locator("footer")).to_contain_text(words)


def click(lecturer, key, then):
    lecturer.page.keyboard.press(key)
    expect(lecturer.button(then)).to_be_visible()


def counts(lecturer, words):
    expect(lecturer.page.get_by_test_id("room-count")).to_have_text(words)


def listens(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def test_a_whole_lecture(visitor):
    port, lecturer = free_port(), visitor()
    with ExitStack() as running:
        address, _ = running.enter_context(serving(port=port))
        lecturer.open(f"{address}/lecture", player=False).upload(
            LECTURE.to_json().encode(), "l.json"
        )
        lecturer.page.get_by_role("button", name="Start my lecture").click()
        expect(lecturer.page.get_by_role("heading", name="Welcome")).to_be_visible()
        lecturer.settle()
        lecturer.button("Open a room").click()
        expect(lecturer.page.get_by_text("This machine is now open to its network")).to_be_visible()
        link = scanned(lecturer)
        assert urlsplit(link).port != port
        expect(lecturer.page.locator(".lp-address")).to_have_text(link.removeprefix("http://"))
        (ann, heard), (bob, _) = (joined(visitor, link, each) for each in (UPRIGHT, SIDEWAYS))
        expect(ann.page.locator(".katex .mfrac")).to_be_visible()
        counts(lecturer, "2 joined")

        lecturer.page.keyboard.press("p")
        click(lecturer, "PageDown", "Room…")
        assert scanned(lecturer) == link
        click(lecturer, "PageDown", "Close the vote")
        for phone, start in ((ann, 0.3), (bob, 0.4), (ann, 0.5)):
            phone.page.wait_for_selector("[data-asking=boundary] canvas")
            phone.swipe(phone.spot(0, start, 0.25), phone.spot(0, 0.9 - start / 2, 0.7))
            says(phone, "Your line is in")
        counts(lecturer, "2 of 2 answered")
        click(lecturer, "PageDown", "Reveal")
        says(bob, "Your line was counted")
        click(lecturer, "PageDown", "Save answers as CSV")
        expect(lecturer.page.get_by_text("2 lines.")).to_be_visible()
        for each in (lecturer, ann):
            each.at_step(20)

        bob.page.get_by_role("link", name="Explore").tap()
        bob.page.wait_for_selector("[data-live][data-run]")
        click(lecturer, "PageDown", "Close the vote")
        bob.page.get_by_role("link", name="Back to the lecture: a vote is open").tap()
        says(bob, "The vote is open")
        ann.page.get_by_role("button", name="This").tap()
        says(ann, "Your answer, A, is in")

        running.close()
        for phone in (ann, bob):
            says(phone, "Reconnecting")
        assert not listens(link)
        bob.page.get_by_role("button", name="This").tap()
        expect(lecturer.page.locator(".lp-room[inert]")).to_be_visible()
        for _ in range(3):  # as one does, when a clicker seems dead
            lecturer.page.keyboard.press("PageDown")
        _, server = running.enter_context(serving(port=port))
        says(bob, "Your answer, A, is in")
        counts(lecturer, "2 of 2 answered")
        lecturer.reload()
        assert scanned(lecturer) == link

        click(lecturer, "PageDown", "Reveal")
        expect(ann.page.get_by_role("button", name="That")).to_be_disabled()
        click(lecturer, "PageUp", "Close the vote")
        counts(lecturer, "0 of 2 answered")
        for phone, choice in ((ann, "That"), (bob, "This")):
            phone.page.get_by_role("button", name=choice).tap()
        counts(lecturer, "2 of 2 answered")
        click(lecturer, "PageDown", "Reveal")
        click(lecturer, "PageDown", "Save answers as CSV")
        expect(
            lecturer.page.get_by_label("first vote: 0 (0%), second vote: 1 (50%)")
        ).to_be_visible()
        says(ann, "was right")
        says(bob, "Not quite")

        click(lecturer, "PageDown", "Close the vote")
        for typed, said in (
            ("lots", "Type a number"),
            ("16", "Your answer, 16, is in"),
            ("1,000", "Write 1,000 as 1000 or 1.000. Your answer, 16, stands."),
        ):
            ann.page.get_by_label("Your answer").fill(typed)
            ann.button("Send").tap()
            ann.page.wait_for_function("() => receipts.waiting === 0")
            says(ann, said)

        with (
            lecturer.page.expect_popup() as opened
        ):  # which copies the tab's storage, as Duplicate does
            lecturer.page.evaluate("void open(location.href)")
        expect(opened.value.get_by_role("button", name="Back to room")).to_be_visible()
        expect(opened.value.locator(".lp-room")).to_have_count(0)
        opened.value.close()

        [listener] = psutil.Process(server.pid).children()
        listener.kill()
        expect(lecturer.page.get_by_text("It closed by itself")).to_be_visible()
        lecturer.button("Open it again").click()
        lecturer.button("Carry on").click()
        says(bob, "The vote is open")
        closed, lecturer = lecturer, visitor(beside=lecturer)
        closed.page.close()
        lecturer.open(f"{address}/lecture", player=False).button(
            f"Back to room {link[-6:]}"
        ).click()
        lecturer.button("Carry on").click()
        counts(lecturer, "1 of 2 answered")
        click(lecturer, "PageDown", "Reveal")
        says(ann, "was counted")
        views = b"".join(gzip.decompress(each) for each in heard if each[:2] == b"\x1f\x8b")
        assert b"How many?" in views and b"Four fours" not in views and b"private" not in views
        click(lecturer, "PageDown", "Save answers as CSV")
        expect(bob.page.get_by_text("Four fours.")).to_be_visible()

        saved = lecturer.download("Save answers as CSV").decode("utf-8-sig")
        rows = [(r["slide"], r["vote"], r["answer"]) for r in csv.DictReader(io.StringIO(saved))]
        assert sorted(rows) == [
            ("Guess", "1", "16.0"),
            *[("Lines", "1", "line")] * 2,
            *[("Pick", "1", "This")] * 2,
            ("Pick", "2", "That"),
            ("Pick", "2", "This"),
        ]
        lecturer.button("Room…").click()
        lecturer.button("Close the room").click()
        says(ann, "The room is closed")
        expect(lecturer.button("Open it again")).to_be_visible()
        assert not listens(link)


def test_six_choices_stay_in_sight_and_an_exploring_student_gets_no_notes(visitor):
    prompt = Prompt("choice", "Which of these?", tuple(f"The choice {each}" for each in "uvwxyz"))
    lecture = Lecture().extended([Slide("Six", question=Question(prompt, 1.0, why="That is why."))])
    with serving() as (address, _):
        address = address.replace("127.0.0.1", CLASSROOM)
        lecturer = visitor().open(f"{address}/lecture", player=False)
        lecturer.upload(lecture.to_json().encode(), "l.json")
        lecturer.button("Start my lecture").click()
        expect(lecturer.page.get_by_role("heading", name="Six")).to_be_visible()
        lecturer.settle()
        lecturer.button("Open a room").click()
        phone, _ = joined(
            visitor, lecturer.page.locator(".lp-address").get_attribute("href"), SIDEWAYS
        )
        lecturer.page.keyboard.press("p")
        last = phone.page.get_by_role("button", name="The choice z")
        for key in ("PageDown", "PageUp"):
            click(lecturer, key, "Close the vote")
            says(phone, "The vote is open")
            expect(last).to_be_in_viewport(ratio=1)
            last.tap()
            counts(lecturer, "1 of 1 answered")
            click(lecturer, "PageDown", "Reveal")
        click(lecturer, "PageDown", "Save answers as CSV")
        expect(lecturer.page.get_by_text("That is why.")).to_be_in_viewport(ratio=1)

        # This is the app's own server, on which anyone else may give a lecture with its notes.
        phone.page.get_by_role("link", name="Explore").tap()
        phone.page.wait_for_selector(".lp-way-back")
        for each, notes in ((phone, 0), (lecturer, 1)):
            each.open(f"{address}/?lecture={next(iter(READY))}&slide=2")
            expect(each.page.get_by_text("Notes on slide 2")).to_have_count(notes)
        expect(phone.button("Open a room")).to_have_count(0)


@contextmanager
def nginx(folder, behind):
    """The documented one, on loopback and under a prefix, in front of one port."""
    port, site = free_port(), (ROOT / "docs/nginx.conf").read_text()
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace(":8501;", f":{behind};").replace(":8502;", f":{behind};")
    site = site.replace("location /", "location /ml/").replace("//playground;", "//playground/;")
    folder.mkdir()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{whole} http {{ access_log off; {paths}\n{site} }}")
    command = [shutil.which("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            yield f"http://{CLASSROOM}:{port}/ml/"
        finally:
            process.terminate()


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_processes_behind_nginx_share_a_room_under_a_prefix(visitor, tmp_path):
    """The lecturer is on the first process, and the phone is the first ever to visit the second."""
    ports, lecturer = (free_port(), free_port()), visitor()
    with ExitStack() as running, ExitStack() as second:
        own, base = (running.enter_context(nginx(tmp_path / str(each), each)) for each in ports)
        running.enter_context(serving(port=ports[0]))
        second.enter_context(serving(port=ports[1]))
        lecturer.open(f"{own}lessons?v=2&lesson=1").button("Open a room").click()
        expect(lecturer.page.get_by_text("nothing more has been opened")).to_be_visible()
        code = scanned(lecturer).removeprefix(own)
        click(lecturer, "PageDown", "Close the vote")

        phone, _ = joined(visitor, base + code, UPRIGHT)
        says(phone, "The vote is open")
        second.close()
        says(phone, "Reconnecting")
        phone.page.get_by_role("button", name="Both move").tap()
        second.enter_context(serving(port=ports[1]))
        counts(lecturer, "1 of 1 answered")
        phone.page.get_by_role("link", name="Explore").tap()
        phone.page.get_by_role("link", name="Back to the lecture").tap()
        says(phone, "Your answer, C, is in")
