"""Settings as the names and values of a link, and back."""

from collections.abc import Mapping
from typing import Any

from logreg_ui.settings.changes import (
    S,
    automatic_rates,
    changed,
    flatten,
    run_keys,
    spec_of,
    with_typed_losses,
)
from logreg_ui.settings.schema import MAX_RUNS, Settings
from logreg_ui.style.words import verbatim

VERSION = "4"
_ALWAYS_WRITTEN = {"seed", "n", "steps", "runs"} | {
    f"{name}{i + 1}" for name in ("loss", "opt", "lr") for i in range(MAX_RUNS)
}


def as_text(settings: Settings, values: Mapping[str, Any]) -> dict[str, str]:
    return {
        key: spec.kind.write(value)
        for key, value in values.items()
        if (spec := spec_of(settings, key))
    }


def write(settings: S, defaults: S) -> dict[str, str]:
    """The main settings, and any other that differs from what the page opens with."""
    values = flatten(settings)
    usual = flatten(changed(defaults, {"runs": len(settings.runs)}))
    needed = {k: v for k, v in values.items() if k in _ALWAYS_WRITTEN or v != usual[k]}
    return {"v": VERSION, **as_text(settings, needed | automatic_rates(settings, needed))}


def read(query: Mapping[str, str], defaults: S) -> tuple[S, list[str]]:
    """The settings in a link, and a message (in Markdown) for each value that had to be dropped.

    Names that are not ours are ignored: mail and course sites add their own.
    """
    values, problems = {}, []
    if query.get("v", VERSION) not in ("1", "2", "3", VERSION):
        problems.append(
            f"This link has format v={verbatim(query['v'][:20])}, and this release reads "
            f"formats up to {VERSION}, so it may not open as intended."
        )
    for key, text in query.items():
        if spec := spec_of(defaults, key):
            try:
                values[key] = spec.kind.read(text)
            except ValueError as expected:
                problems.append(
                    f"{verbatim(f'{key}={text[:40]}')} was ignored: "
                    f"{spec.label.lower()} must be {expected}."
                )
    count, keys = values.get("runs", len(defaults.runs)), run_keys(defaults.catalogue)
    present = {k: v for k, v in values.items() if k not in keys or keys[k][0] < count}
    return changed(defaults, with_typed_losses(present)), problems
