"""A control for any setting, built from its definition, and other small parts of pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from urllib.parse import urlencode

from logreg_ui.requests.interface import Expand, Fill, Redo, Undo, field_owner
from logreg_ui.requests.navigation import Go
from logreg_ui.requests.settings import Enter
from logreg_ui.screen.blocks import Block, Button, Control, Expander, Group, Text, only_if
from logreg_ui.settings.changes import flatten, named
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Numbers, Several, Spec, specs
from logreg_ui.settings.query import VERSION
from logreg_ui.state import history
from logreg_ui.state.addresses import Address
from logreg_ui.state.places import OPENINGS
from logreg_ui.state.request import Request
from logreg_ui.state.state import State

#: A formula in TeX and a sentence in Markdown. See `Notation.formula` for the symbols.
Note = tuple[str, str]


def _described(name: str, spec: Spec, value: object, request: Request) -> Control:
    assert isinstance(spec.kind, Number | Choice | Several | Flag | FreeText)
    return Control(name, spec.label, spec.kind, value, request, help=spec.help)


def control(state: State, key: str, only: Iterable[str] | None = None) -> Control:
    """`only` narrows a choice. The value in force is always among those offered."""
    spec, value = named(state.settings, key), flatten(state.settings)[key]
    if only is not None and isinstance(spec.kind, Choice):
        spec = replace(spec, kind=spec.kind.only([*only, value]))
    return _described(key, spec, value, Enter(key))


def controls(state: State, *keys: str) -> list[Block]:
    return [
        numbers(state, key)
        if isinstance(named(state.settings, key).kind, Numbers)
        else control(state, key)
        for key in keys
    ]


def numbers(state: State, key: str, sliders: bool = False) -> Group:
    """A setting of several numbers: a row of boxes, or sliders one under another."""
    s = state.settings
    spec, values = named(s, key), flatten(s)[key]
    assert isinstance(spec.kind, Numbers)
    each = [
        Control(
            f"{key}-{i}",
            name.replace("w", s.notation.w),
            spec.kind.each,
            value,
            Enter(key, i),
            "usual" if sliders else "box",
        )
        for i, (name, value) in enumerate(zip(spec.kind.names, values, strict=True))
    ]
    return Group(
        "tight", each if sliders else [Text(spec.label, "caption"), Group("columns", each)]
    )


def field(state: State, name: str) -> Control:
    """A part of the form."""
    owner = field_owner(name)
    return _described(f"form-{name}", specs(owner)[name], getattr(state[owner], name), Fill(name))


def choice(name: str, label: str, names: Iterable[str], value: object, request: Request) -> Control:
    return Control(name, label, Choice({each: each for each in names}), value, request)


def expander(
    state: State, label: str, fill: Callable[[], Sequence[Block]], name: str = ""
) -> Expander:
    is_open = (name or label) in state.ui.expanded
    return Expander(name or label, label, is_open, Expand(name or label), fill() if is_open else ())


def link(label: str, page: str, section: str = "", anchor: str = "") -> Button:
    query = urlencode({OPENINGS[page].key: section, "v": VERSION} if section else {})
    return Button(label, Go(page, section), address=Address(page, query, anchor))


def note(state: State, formula: str, words: str) -> Group:
    """A formula in the user's notation, and a sentence about it."""
    notation = state.settings.notation
    sentence = Text(notation.formula(words) + notation.gloss(formula + words))
    return Group("tight", [*only_if(formula, Text(notation.formula(formula), "formula")), sentence])


def notes(state: State, pairs: Sequence[Note], code: str = "") -> Group:
    """In a strip under the picture."""
    listing = only_if(code, Text(code, "code"))
    return Group("notes", [*listing, *(note(state, *pair) for pair in pairs)])


def undo_button(state: State) -> Button:
    change = history.undoable(state)
    tip = f"Undo {change.label}" if change else None
    return Button("Undo", Undo(), disabled=not change, help=tip, repeats=True)


def redo_button(state: State) -> tuple[Button, ...]:
    change = history.redoable(state)
    return (Button("Redo", Redo(), help=f"Redo {change.label}", repeats=True),) if change else ()


def heading(state: State, title: str, *buttons: Button) -> Group:
    """For a page with no player, which would have had the Undo button."""
    return Group(
        "heading", [Text(title, "title"), *redo_button(state), undo_button(state), *buttons]
    )
