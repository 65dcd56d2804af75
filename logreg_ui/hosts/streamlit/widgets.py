"""A Streamlit widget for any control, and the requests that its use stands for.

No value is ever pushed into a widget. When the state disagrees with one, a new widget takes its
place, so that a value which was already on its way from the old one cannot pass for a choice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.uploaded_file_manager import UploadedFile

from logreg_ui.screen.blocks import Control, Files
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several
from logreg_ui.state.record import write_request
from logreg_ui.state.request import Request, Upload
from logreg_ui.style.words import figure
from logreg_ui.web.fields import LARGEST_FILE


@dataclass
class _Drawn:
    generation: int
    value: Any
    request: Any
    first_value: Any


@dataclass
class Widgets:
    #: The generations of the widgets that a former session left in the browser.
    inherited: dict[str, int] = field(default_factory=dict)
    _drawn: dict[str, _Drawn] = field(default_factory=dict)
    _count: int = 0

    def __post_init__(self) -> None:
        self._count = max(self.inherited.values(), default=0)

    @property
    def generations(self) -> dict[str, int]:
        return {name: drawn.generation for name, drawn in self._drawn.items()}

    def key(self, name: str, value: Any, request: Request) -> str:
        drawn = self._drawn.get(name)
        generation = drawn.generation if drawn and drawn.value == value else None
        if not (generation := self.inherited.pop(name, generation)):
            generation = self._count = self._count + 1
        first = drawn.first_value if drawn and drawn.generation == generation else value
        self._drawn[name] = _Drawn(generation, value, request, first)
        return f"{name}-{generation}"

    def first_value(self, name: str) -> Any:
        """The one with which the present widget was created."""
        return self._drawn[name].first_value

    def keep_only(self, names: set[str]) -> None:
        self._drawn = {name: drawn for name, drawn in self._drawn.items() if name in names}
        self.inherited = {}

    @property
    def uploader(self) -> dict[str, Any] | None:
        """The upload box, while it is empty. `js/uploads.js` keeps a copy of its file."""
        for name, drawn in self._drawn.items():
            if drawn.value is None and isinstance(drawn.request.value, Upload):
                key, request = f"{name}-{drawn.generation}", write_request(drawn.request)
                return {"key": key, "request": request, "most": LARGEST_FILE}
        return None

    def entered(self) -> Iterator[Request]:
        for name, drawn in self._drawn.items():
            value = st.session_state.get(f"{name}-{drawn.generation}", drawn.value)
            if value != drawn.value:
                drawn.value = value
                if isinstance(value, UploadedFile):
                    value = Upload(value.name, value.getvalue())
                if value is not None:
                    yield replace(drawn.request, value=value)


def draw_control(control: Control, widgets: Widgets) -> None:
    kind, value = control.kind, control.value
    value = list(value) if isinstance(kind, Several) else value
    common: dict[str, Any] = {
        "label": control.label,
        "key": widgets.key(control.name, value, control.request),
        "help": control.help,
        "disabled": control.disabled,
        "label_visibility": "collapsed" if control.label_hidden else "visible",
    }
    match kind:
        case Flag():
            st.checkbox(value=control.value, **common)
        case Several(labels):
            common |= {"placeholder": control.placeholder, "wrap": True}
            st.multiselect(options=labels, default=value, format_func=labels.__getitem__, **common)
        case Choice():
            _choice(control, kind, common)
        case Number():
            _number(control, kind, common)
        case FreeText(longest) if control.look == "lines":
            st.text_area(value=value, max_chars=longest if longest < 10**4 else None, **common)
        case FreeText(longest):
            st.text_input(value=value, max_chars=longest, placeholder=control.placeholder, **common)
        case Files(endings):
            # Streamlit's web server would pass any upload over 1 MB through a temporary file.
            MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
            st.file_uploader(type=endings or None, **common)


def _choice(control: Control, kind: Choice, common: dict[str, Any]) -> None:
    options = list(kind.labels)
    index = options.index(control.value) if control.value in options else None
    common |= {"options": options, "index": index, "format_func": kind.labels.__getitem__}
    if control.look in ("radio", "row"):
        st.radio(horizontal=control.look == "row", **common)
    else:
        st.selectbox(placeholder=control.placeholder, **common)


def _number(control: Control, kind: Number, common: dict[str, Any]) -> None:
    same = type(kind.step)
    value, low, high = same(control.value), same(kind.low), same(kind.high)
    if kind.stops:
        stops = sorted({*map(same, kind.stops), value})
        st.select_slider(options=stops, value=value, format_func=lambda x: figure(x, 6), **common)
    else:
        common |= {"min_value": low, "max_value": high, "value": value, "step": kind.step}
        draw: Any = st.number_input if control.look == "box" else st.slider
        draw(format="%d" if same is int else "%g", **common)
