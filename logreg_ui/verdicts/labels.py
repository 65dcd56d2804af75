"""The words on a fix's button. They are read off its changes, so they name every one."""

from collections.abc import Callable
from typing import Any

from logreg_ui.settings.changes import differences
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import figure

#: In the order in which they are said: a verb, and what follows it.
_PHRASES: dict[str, Callable[[Any], tuple[str, str]]] = {
    "l2": lambda l2: ("add", f"L2 {figure(l2)}"),
    "ridge1": lambda l2: ("add", f"L2 {figure(l2)}"),
    "std": lambda _: ("standardise", ""),
    "start1": lambda start: ("start", f"at ({', '.join(map(figure, start))})"),
    "auto1": lambda rate: ("set", f"rate {figure(rate)} by hand"),
    "decay1": lambda _: ("decay", "the rate"),
    "loss1": lambda name: ("use", name.lower()),
    "opt1": lambda name: ("use", name),
    "batch1": lambda size: ("use", f"batch size {size}"),
    "lr1": lambda rate: ("use", f"rate {figure(rate)}"),
    "steps": lambda steps: ("run", f"{steps:,} steps"),
}


def label(before: Settings, after: Settings) -> str:
    """For settings with one run."""
    changes = differences(after, before)
    if after.runs[0].auto:  # the rate is not the fix's choice
        changes = {key: value for key, value in changes.items() if key not in ("lr1", "auto1")}
    if "auto1" in changes:
        changes.pop("lr1", None)
        changes["auto1"] = after.runs[0].lr
    parts, using, run = [], False, after.runs[0]
    names = {"loss1": after.loss_of(run).name, "opt1": after.method_of(run).name_in_a_sentence}
    for key in sorted(changes, key=list(_PHRASES).index):
        verb, rest = _PHRASES[key](names.get(key, changes[key]))
        if key == "opt1" and changes[key] == before.method_of(before.runs[0]).safer:
            rest = "a line search"
        parts.append(rest if using else f"{verb} {rest}".strip())
        using = using or verb == "use"
    words = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return words[0].upper() + words[1:]
