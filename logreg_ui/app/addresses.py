"""Addresses that no server will refuse for their length."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from logreg_ui.app.moves import slide_place
from logreg_ui.app.state import State
from logreg_ui.settings.fields import write_number

#: nginx allows 8 kB for the whole request line.
LONGEST_QUERY = 6000
#: Stands in an address for edits that were too many to go in it.
CUT = "cut"
#: The answer to a slide's question, once that is revealed. It is empty if none was given.
REPLY = "reply"
#: The fingerprint of a lecture that is too long for the address.
OF = "of"


@dataclass(frozen=True)
class Address:
    page: str
    query: str

    @property
    def values(self) -> dict[str, str]:
        return dict(parse_qsl(self.query, keep_blank_values=True))


def fitting(page: str, query: dict[str, str]) -> Address | None:
    text = urlencode(query)
    return Address(page, text) if len(text) <= LONGEST_QUERY else None


def shortened(page: str, query: dict[str, str]) -> Address:
    """Without the edits, if there is no room for them."""
    short = {key: value for key, value in query.items() if key != "edits"} | {CUT: "1"}
    return fitting(page, query) or Address(page, urlencode(short))


def address_bar(state: State) -> tuple[Address, str]:
    """The address to show, and its query in full. A host adds where playback stands.

    A lecture of the catalogue goes by its key. Any other rides along if it fits, without its notes
    and tables, so that the link opens it elsewhere.
    """
    place, talk = state.here.changed({"at": 0, "speed": "1"}), state.talk
    page, query = place.page, place.query
    if talk and state.given and state.slide:
        turn = {"slide": str(talk.slide + 1)} | ({"mode": talk.mode} if talk.mode != "give" else {})
        if talk.slide in talk.replies:
            turn[REPLY] = "_".join(map(write_number, talk.replies[talk.slide]))
        if talk.key:
            query = {"lecture": talk.key} | turn | place.query_on_slide(slide_place(state.slide))
        elif whole := fitting(page, query | turn | {"deck": state.given.code}):
            return whole, whole.query
        else:
            query |= turn | {OF: state.given.fingerprint}
    return shortened(page, query), urlencode(query)
