"""What a browser stored in formats 2 and 3, in which the state was one flat record."""

from collections.abc import Mapping
from typing import Any

from logreg_ui.state.shared_parts import DETAILS

_MOVED = {
    "left": "navigation.visited",
    "drawn": "navigation.last_drawn",
    "link": "navigation.link",
    "student": "navigation.student",
    "selection": "tables.selection",
    "plotted": "tables.plotted",
    "doubt": "tables.ambiguity",
    "edits": "tables.edits",
    "cue": "ui.cue",
    "hurried": "ui.preview",
    "notices": "ui.notices",
    "toast": "ui.toast",
    "dialog": "ui.dialog",
    "unfolded": "ui.expanded",
    "lecture": "lectures.mine",
    "linked": "lectures.linked",
    "given": "lectures.presented",
    "talk": "lectures.presentation",
    "saved_lecture": "lectures.saved_digest",
    "room": "rooms.room",
    "finished": "lessons.finished",
    "draft": "playground.draft",
    "displaced": "playground.replaced",
}
_FORM_OWNERS = {"pasted": "data", "number": "lectures", "choices": "lectures"}
#: A request that was not answered before a reload is stored under the name of its class.
RENAMED_REQUESTS = {
    "BendCurve": "SetCurve",
    "ChooseWorld": "ChooseDistribution",
    "FindLikeliest": "FindBestFit",
    "Retitle": "SetTitle",
    "Reword": "SetSlideText",
    "SettleDoubt": "ResolveAmbiguity",
    "Stretch": "SetLength",
    "TurnDial": "SetParameter",
    "Unfold": "Expand",
    "Invite": "ShowQrCode",
}


def request_kind(stored: str) -> str:
    return RENAMED_REQUESTS.get(stored, stored)


def from_flat_state(flat: Mapping[str, Any]) -> dict[str, Any]:
    stored = {_MOVED.get(name, name): value for name, value in flat.items()}
    for name, value in flat.get("form", {}).items():
        stored[f"{_FORM_OWNERS.get(name, 'form')}.{name}"] = value
    if (draft := flat.get("draft")) and draft["where"][0] == "question":
        _, slide, part = stored.pop("playground.draft")["where"]
        stored["lectures.rejected"] = draft | {"slide": slide, "part": part}
    if talk := flat.get("talk"):
        aside = talk["aside"] and talk["aside"] | {"ambiguity": talk["aside"]["doubt"]}
        stored["lectures.presentation"] = talk | {"saved_table": aside}
        stored["ui.expanded"] = flat["unfolded"] + [DETAILS] * talk["whole"]
    return stored | {name: _revision(value) for name, value in flat.items() if "/" in name}


def _revision(old: dict[str, Any]) -> dict[str, Any]:
    parts = [["tables", {"selection": each}] for each in old["selection"]]
    parts += [["lectures", {"mine": old["lecture"]}]] if old["lecture"] else []
    return old | {"parts": parts, "in_sandbox": old["on_slide"]}
