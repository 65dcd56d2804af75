"""HTML for any control. `js/blocks.js` reads what is entered in it."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from html import escape
from typing import Any

from logreg_core.tables.rows import MAX_BYTES
from logreg_ui.controls.in_player import as_player_control
from logreg_ui.screen.blocks import Control, Files
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several
from logreg_ui.web.markdown import phrase_html
from logreg_ui.web.tags import as_json, tag

#: A larger file is not even read. One that holds a table in base64 is a third larger than it.
LARGEST_FILE = 1.4 * MAX_BYTES
TOO_LARGE = f"That file is too large. A table may have up to {MAX_BYTES // 2**20} MB."


def control_html(control: Control) -> str:
    kind = control.kind
    about = {"class_": "lp-field", "data_key": control.name, "title": control.help}
    if isinstance(kind, Number) and control.look not in ("box", "segments"):
        return tag("div", **about, data_slider=json.dumps(asdict(as_player_control(control))))
    about |= {"data_request": as_json(control.request), "data_look": control.look}
    words, unseen = phrase_html(control.label), control.label_hidden
    if options := _options(control):
        legend = tag("legend", words, data_unseen=unseen)
        return tag("fieldset", legend, tag("div", *options), **about, disabled=control.disabled)
    return tag("label", tag("span", words, data_unseen=unseen), _box(control), **about)


def _options(control: Control) -> list[str]:
    """For a control whose choices are all in sight."""
    kind, value = control.kind, control.value
    labels: Mapping[Any, str] = {}
    if isinstance(kind, Several) or (isinstance(kind, Choice) and control.look in ("radio", "row")):
        labels = kind.labels
    elif isinstance(kind, Number) and control.look == "segments":
        labels = {n: str(n) for n in range(int(kind.low), int(kind.high) + 1)}
    several = isinstance(kind, Several)

    def option(key: object) -> str:
        chosen, shape = (key in value, "checkbox") if several else (key == value, "radio")
        box = tag("input", type=shape, value=json.dumps(key), checked=chosen, data_of=control.name)
        return tag("label", box, tag("span", escape(labels[key])))

    return [*map(option, labels)] or [tag("span", "None to choose from")] * several


def _box(control: Control) -> str:
    value = control.value
    common = {"disabled": control.disabled, "placeholder": control.placeholder}
    match control.kind:
        case Flag():
            return tag("input", type="checkbox", checked=bool(value), **common)
        case Choice(labels):
            none = tag("option", escape(control.placeholder or "Choose"), hidden=True)
            each = (
                tag("option", escape(words), value=key, selected=key == value)
                for key, words in labels.items()
            )
            return tag("select", none * (value not in labels), *each, disabled=control.disabled)
        case Number(low, high, step):
            limits = {"data_low": low, "data_high": high, "data_whole": isinstance(step, int)}
            keys = "text" if low < 0 else "decimal"
            return tag("input", value=f"{value:.12g}", inputmode=keys, **limits, **common)
        case FreeText(longest) if control.look in ("lines", "draft"):
            most = longest if longest < 10**4 else None
            return tag("textarea", "\n" + escape(value), rows=5, maxlength=most, **common)
        case FreeText(longest):
            return tag("input", value=value, maxlength=longest, **common)
        case Files(endings):
            accept = ",".join(f".{ending}" for ending in endings) or None
            limit = {"data_most": LARGEST_FILE, "data_refusal": TOO_LARGE}
            return tag("input", type="file", accept=accept, **limit, **common)
        case Several():
            raise TypeError("its choices are all in sight")
