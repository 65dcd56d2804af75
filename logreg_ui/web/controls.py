"""A Streamlit widget for any setting, built from its definition."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from logreg_ui.settings.changes import flatten, spec_of
from logreg_ui.settings.fields import Choice, Flag, Number, Numbers, Several
from logreg_ui.style.words import figure
from logreg_ui.web.session import visit


def control(*keys: str) -> None:
    for key in keys:
        widget(key)


def widget(
    key: str,
    only: Iterable[str] | None = None,
    draw: Callable[..., Any] | None = None,
    **options: Any,
) -> None:
    """`only` narrows a choice, and `draw` replaces its drop-down with another widget."""
    settings = visit().current
    spec, value = spec_of(settings, key), flatten(settings)[key]
    assert spec is not None
    kind, options = spec.kind, {"label": spec.label, "help": spec.help} | options
    if isinstance(kind, Numbers):
        _numbers(key, kind, value, options["label"], draw)
        return
    options |= bound(
        key, list(value) if isinstance(kind, Several) else value, options.pop("on_change", None)
    )
    if isinstance(kind, Flag):
        st.checkbox(**options)
    elif isinstance(kind, Several):
        st.multiselect(options=kind.labels, format_func=kind.labels.__getitem__, **options)
    elif isinstance(kind, Choice):
        offered = list(kind.labels if only is None else only)
        (draw or st.selectbox)(options=offered, format_func=kind.labels.__getitem__, **options)
    elif isinstance(kind, Number) and kind.rungs:
        rungs = sorted({type(value)(rung) for rung in kind.rungs} | {value})
        st.select_slider(options=rungs, format_func=lambda x: figure(x, 6), **options)
    elif isinstance(kind, Number):
        (draw or st.slider)(**_limits(kind), **options)


def bound(key: str, value: Any, on_change: Callable[[Any], None] | None = None) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and change the setting `key` when it is used."""
    name = f"control-{key}"

    def used() -> None:
        new = st.session_state[name]
        if on_change:
            on_change(new)
        else:
            visit().change({key: tuple(new) if isinstance(new, list) else new})

    if name not in st.session_state or st.session_state[name] != value:
        st.session_state[name] = value
    return {"key": name, "on_change": used}


def parts(on_change: Callable[[str], None] | None = None) -> None:
    """A choice between the parts of a page."""
    if visit().current.shows("menu"):
        with st.sidebar.container(key="parts"):
            widget("part", draw=st.radio, on_change=on_change, label_visibility="collapsed")


def folded(label: str, fill: Callable[[], None], expanded: bool = False) -> None:
    """An expander whose widgets cost nothing while it is shut."""
    box = st.expander(label, expanded, key=f"fold-{label}", on_change=visit().touch)
    if box.open:
        with box:
            fill()


def _numbers(
    key: str, kind: Numbers, value: tuple[float, ...], label: str, draw: Callable[..., Any] | None
) -> None:
    """In a row of boxes, or one under another if there is a widget to `draw` them with."""

    def setter(i: int) -> Callable[[float], None]:
        def set_one(number: float) -> None:
            now = flatten(visit().current)[key]
            visit().change({key: (*now[:i], number, *now[i + 1 :])})

        return set_one

    with st.container(gap=None):
        if not draw:
            st.caption(label)
        for i, cell in enumerate(
            [st.container()] * len(value) if draw else st.columns(len(value), gap="xsmall")
        ):
            binding = bound(f"{key}-{i}", float(value[i]), setter(i))
            name = kind.names[i].replace("w", visit().current.notation.w)
            with cell:
                (draw or st.number_input)(name, format="%g", **_limits(kind.each), **binding)


def _limits(kind: Number) -> dict[str, Any]:
    same = type(kind.step)
    return {"min_value": same(kind.low), "max_value": same(kind.high), "step": kind.step}
