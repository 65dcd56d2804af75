"""Python's side of the site, with no browser."""

import json
from itertools import count

from logreg_core import DataError
from logreg_ui.data.requests import LoadExample
from logreg_ui.hosts import connection
from logreg_ui.hosts.site.deferred import NOT_FETCHED
from logreg_ui.hosts.site.worker import Worker
from logreg_ui.tables.selection import Selection
from tests.app.visitor import Visitor


def has_a_fix(delivery):
    return any(card.get("cure") for card in json.loads(delivery["scene"]["scene"])["cards"])


def test_stopping_the_search_for_fixes_keeps_the_new_picture(monkeypatch):
    monkeypatch.setattr(connection, "is_expensive", lambda screen: True)
    worker, numbers = Worker([]), count(1)
    address = {"page": "", "query": "", "returning": False}
    handover = {"parts": [], "acknowledged": 0, "widgets": {}, "address": address}

    def answer(*requests, wanted=True):
        post = {"tab": "t", "number": next(numbers), "base": "/", "lacks": [], "saved": 0}
        post |= {"requests": list(enumerate(requests, 1)), "handover": handover}
        return json.loads(worker.answer(json.dumps(post), lambda _: wanted) or "null")

    answer()
    change = {"kind": "Change", "values": {"lr2": "7.25", "seed": "991"}}
    assert not answer(change)["whole"]
    assert answer(change, wanted=False) is None
    stopped = answer(change, {"kind": "Stop"})
    assert stopped["whole"] and "lr2=7.25" in stopped["query"]
    assert "only part of the result" in stopped["html"]["above"]
    assert "Compute the rest" in stopped["html"]["above"] and not has_a_fix(stopped)
    requests = change, {"kind": "Stop"}, {"kind": "Resume"}
    assert not answer(*requests)["whole"]
    resumed = answer(*requests)
    assert has_a_fix(resumed) and not resumed["html"]["above"].count("Compute the rest")


def test_a_table_whose_reader_cannot_be_fetched_says_so(monkeypatch):
    def offline(self):
        raise DataError(NOT_FETCHED)

    visitor = Visitor("data").do(LoadExample("iris"))
    monkeypatch.setattr(Selection, "table", property(offline))
    assert "Check your connection" in visitor.do().words and visitor.state.tables.selection
