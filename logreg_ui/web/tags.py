"""Writing HTML."""

import json
from html import escape

from logreg_ui.state.record import write_request
from logreg_ui.state.request import Request

_EMPTY = ("input", "img")


def tag(element: str, /, *inside: str, **attributes: object) -> str:
    """`inside` is HTML, and attributes are text. `data_key` is data-key, and `class_` is class."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{element}{written}>" + ("" if element in _EMPTY else f"{''.join(inside)}</{element}>")


def as_json(request: Request) -> str:
    return json.dumps(write_request(request))
