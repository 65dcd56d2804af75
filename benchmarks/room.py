"""A hall of 300 phones on loopback, and their lecturer in a real browser.

They join within 20 s, and answer each of four questions within 10, some of them twice. The
lecturer's saved CSV is then checked against what they sent. The phones share the cores with the app
and the lecturer's browser. With `--shared`, the room is at the app's own address, as behind a
proxy.
"""

import asyncio
import csv
import gzip
import io
import json
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from threading import Thread
from urllib.request import urlopen

import numpy as np
from playwright.sync_api import expect

from benchmarks.in_page import NEXT_PICTURE
from logreg_ui.lessons import LESSONS
from tests.browser.harness import CLASSROOM, PROJECTOR, App, chromium, serving, with_more_controls
from tests.rooms.phones import phone

PHONES, JOINING, ANSWERING = 300, 20, 10
#: After its first slide, the ready lecture has a line to draw, two choices and a number.
QUESTIONS = 4
CHOICES = {words: n for key in "12" for n, words in enumerate(LESSONS[key].choices, 1)}


class Hall:
    def __init__(self, link):
        self.link, self.loop, self.rng = link, asyncio.new_event_loop(), random.Random(1)
        self.joined, self.kept = [], []
        #: When each vote reached each phone, and each phone's last answer to it.
        self.reached, self.sent = defaultdict(dict), defaultdict(dict)
        self._views, self._tasks = {}, set()
        Thread(target=self.loop.run_forever, daemon=True).start()
        self.phones = [
            asyncio.run_coroutine_threadsafe(self.synchronise(i), self.loop) for i in range(PHONES)
        ]

    async def synchronise(self, number):
        await asyncio.sleep(0.9 * JOINING * number / PHONES)
        await asyncio.to_thread(lambda: urlopen(self.link).read())
        async with phone(self.link) as mine:
            first = True
            async for message in mine.socket:
                if isinstance(message, str):
                    self.kept += [time.time()] * ("kept" in json.loads(message))
                    continue
                self.joined += [time.time()] * first
                first, view = False, self.read(message)
                if view["open"] and number not in self.reached[view["vote"]]:
                    self.reached[view["vote"]][number] = time.time()
                    self._tasks.add(asyncio.create_task(self.answer(mine, number, view)))

    def read(self, message):
        """Once for all, since a real phone has a processor of its own."""
        if message not in self._views:
            self._views[message] = json.loads(gzip.decompress(message))
        return self._views[message]

    async def answer(self, mine, number, view):
        rng, tries = self.rng, 1 + (number % 5 == 0)
        for _ in range(tries):
            await asyncio.sleep(rng.uniform(0, 0.85 * ANSWERING / tries))
            line = [-2.0, rng.gauss(2, 1), 2.0, rng.gauss(-2, 1)]
            values = {"boundary": line, "choice": [rng.randint(1, 3)], "number": [rng.random()]}
            self.sent[view["vote"]][number] = value = values[view["kind"]]
            await mine.say(vote=view["vote"], value=value)


def slider(lecturer, rates, until=lambda: True):
    """Milliseconds to the picture, for each of at least 20 typed rates that are new."""
    times = []
    while len(times) < 20 or not until():
        lecturer.page.get_by_label("Exact value: Learning rate").fill(f"{next(rates):.3f}")
        lecturer.page.evaluate(NEXT_PICTURE, "keydown")
        lecturer.page.keyboard.press("Enter")
        times.append(lecturer.page.evaluate("took"))
        lecturer.page.wait_for_timeout(250)
    return times


def within(seconds, done, lecturer):
    deadline = time.time() + seconds
    while not done() and time.time() < deadline:
        lecturer.page.wait_for_timeout(50)


def ask(lecturer, hall):
    """Seconds from the press until the question reached each phone, and until the last answer."""
    before, receipts, pressed = set(hall.reached), len(hall.kept), time.time()
    lecturer.button("Next slide").dispatch_event("click")
    within(3 * ANSWERING, lambda: len(hall.kept) - receipts >= PHONES + PHONES // 5, lecturer)
    with suppress(AssertionError):  # what is lost is counted at the end
        expect(lecturer.page.get_by_test_id("room-count")).to_contain_text(
            f"{PHONES} of", timeout=2000
        )
    for _ in ("close", "reveal"):
        lecturer.page.keyboard.press("PageDown")
        lecturer.settle()
    lecturer.page.wait_for_timeout(1000)
    [vote] = set(hall.reached) - before
    waits = [hall.reached[vote].get(i, np.inf) - pressed for i in range(PHONES)]
    return waits, hall.kept[-1] - pressed


def saved_answers(content):
    for row in list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]:
        cells = row[6:] if row[6] else [CHOICES.get(row[4], row[4])]
        yield tuple(map(float, cells))


def lecture(lecturer):
    rates = iter(np.random.default_rng(0).permutation(np.arange(0.101, 3, 0.003)))
    lecturer.open()
    slider(lecturer, rates)  # to warm up
    alone = slider(lecturer, rates)
    lecturer.go("Lectures")
    lecturer.button("Open a room").click()
    link = (
        lecturer.page.locator(".lp-address").get_attribute("href").replace(CLASSROOM, "127.0.0.1")
    )
    lecturer.button("Carry on").click()
    lecturer.go("Playground")
    urlopen(link).close()

    hall, start = Hall(link), time.time()
    joining = slider(
        lecturer, rates, lambda: len(hall.joined) == PHONES or time.time() > start + 40
    )
    full = slider(lecturer, rates)
    lecturer.go("Lectures")
    lecturer.button("Start the ready lecture").click()
    lecturer.page.get_by_text("1/8", exact=True).wait_for()
    waits, answering = zip(*(ask(lecturer, hall) for _ in range(QUESTIONS)), strict=True)

    saved = Counter(saved_answers(lecturer.download("Save answers as CSV")))
    sent = Counter(tuple(map(float, x)) for vote in hall.sent.values() for x in vote.values())
    wanted = PHONES * QUESTIONS
    lost = wanted - (sent & saved).total()
    for each in hall.phones:
        each.cancel()
    for name in ("Room…", "Close the room", "Carry on"):
        lecturer.button(name).click()
    lecturer.settle()
    alone += slider(lecturer.open(), rates)  # before and after, in case the machine's load drifts
    for name, times in (("alone", alone), ("while they join", joining), ("with all in", full)):
        median, slow = np.percentile(times, [50, 95])
        print(f"the lecturer's slider {name}: median {median:.0f} ms, 95% {slow:.0f} ms")
    reach = [np.percentile(each, 95, method="higher") for each in waits]
    print("each question reached 95% in:", ", ".join(f"{each:.2f} s" for each in reach))
    print(
        f"{len(hall.joined)} phones joined in {hall.joined[-1] - start:.1f} s and answered in "
        f"{max(answering):.1f} s; {lost} of {wanted} answers lost; a new question reached 95% in "
        f"{max(reach):.2f} s; the sliders took {np.median(full):.0f} ms, and "
        f"{np.median(alone):.0f} ms alone"
    )
    return lost


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(LOGREG_ROOMS=f"{folder}/rooms.sqlite", LOGREG_ROOM_ADDRESS="127.0.0.1")
        with serving() as (address, _), chromium() as browser:
            if "--shared" in sys.argv:
                address = address.replace("127.0.0.1", CLASSROOM)
            page = browser.new_page(viewport=PROJECTOR)
            page.add_init_script(with_more_controls(address))
            lost = lecture(App(page, address))
    sys.exit(1 if lost else 0)


if __name__ == "__main__":
    main()
