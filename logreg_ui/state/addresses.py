"""Addresses that no server will refuse for their length."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

#: nginx allows 8 kB for the whole request line.
LONGEST_QUERY = 6000
#: Stands in an address for edits that were too many to go in it.
CUT = "cut"


@dataclass(frozen=True)
class Address:
    page: str
    query: str
    fragment: str = ""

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
