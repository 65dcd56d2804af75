"""A user who uses the application through its screens alone, with no host."""

from dataclasses import replace

from logreg_ui.app.render import render_or_fall_back
from logreg_ui.app.update import update
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Button, Control, Expander, Text, walk
from logreg_ui.screen.hooks import address_bar
from logreg_ui.state import record
from logreg_ui.state.request import Upload
from logreg_ui.state.state import State


def table(shift=0, rows=30):
    """Three features in very different units, a category, and a label."""
    lines = [
        f"{(i * 7 + shift) % 11},{5 + i * 3 % 4}.5,{20000 + i * 977 % 9000},"
        f"{'abc'[i % 7 % 3]},{'yes' if (i * 7 + shift) % 11 + i % 5 > 6 else 'no'}"
        for i in range(rows)
    ]
    return Upload(
        f"exam{shift}.csv", "\n".join(["hours,sleep,income,group,passed", *lines]).encode()
    )


def written_and_read(state):
    texts = {name: record.write_entry(name, value) for name, value in record.entries(state).items()}
    return record.read_state(texts)


class Visitor:
    def __init__(self, link=""):
        self.state = State()
        self.open(link)

    def do(self, *requests):
        for request in requests:
            self.state = update(self.state, request)
        self.state, self.screen = render_or_fall_back(self.state)
        return self

    def open(self, link, returning=False):
        page, _, query = link.partition("?")
        return self.do(Open(page, query, returning))

    def reload(self):
        link, self.state = self.link, written_and_read(self.state)
        return self.open(link, returning=True)

    @property
    def link(self):
        """As the tab's history holds it."""
        address, full = address_bar(self.state)
        return f"{address.page}?{full}"

    @property
    def settings(self):
        return self.state.settings

    def blocks(self, kind):
        s = self.screen
        dialog = s.dialog.blocks if s.dialog else ()
        return [
            b
            for b in walk(
                [*s.above, *s.page.main, *s.page.sidebar, *s.page.controls, s.page.onward, *dialog]
            )
            if isinstance(b, kind)
        ]

    @property
    def words(self):
        return "\n".join(text.words for text in self.blocks(Text))

    def press(self, *labels, nth=0):
        for label in labels:
            button = [b for b in self.blocks(Button) if b.label == label][nth]
            assert not button.disabled
            self.do(record.read_request(record.write_request(button.request)))
        return self

    def enter(self, label, value):
        [control] = [b for b in self.blocks(Control | Expander) if b.label == label]
        return self.do(replace(control.request, value=value))
