"""A page's controls, in the form in which the player draws them."""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_ui.scene.controls import Caption, Checkbox, Chooser, PlayerControl, PushButton, Slider
from logreg_ui.screen.blocks import Block, Button, Control, Expander, Group, Page
from logreg_ui.settings.fields import Choice, Flag, Number
from logreg_ui.state.record import write_request
from logreg_ui.views.stage import options_of


def with_player_controls(page: Page, keep: Sequence[Button] = ()) -> Page:
    """With the sliders in its scene. A control that is a slider is not drawn a second time."""
    if page.scene is None:
        return page
    scene = replace(
        page.scene,
        controls=[as_player_control(each) for each in page.controls],
        onward=_button(page.onward) if page.onward else None,
        keep=_button(keep[0]) if keep else None,
    )
    taken = {each.name for each in page.controls if isinstance(each, Control)}
    taken |= {each.label for each in page.controls if isinstance(each, Button)}
    main, sidebar = _without(page.main, taken), _without(page.sidebar, taken)
    return replace(page, scene=scene, main=main, sidebar=sidebar)


def _without(blocks: Sequence[Block], taken: set[str]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group | Expander):
            inside = _without(block.blocks, taken)
            kept += [replace(block, blocks=inside)] if inside or isinstance(block, Expander) else []
        elif not (isinstance(block, Control) and block.name in taken):
            kept += [] if isinstance(block, Button) and block.label in taken else [block]
    return kept


def _button(button: Button) -> PushButton:
    request = json.dumps(write_request(button.request))
    return PushButton(button.label, button.label, request, button.disabled)


def as_player_control(part: Control | Button | Caption) -> PlayerControl:
    if not isinstance(part, Control):
        return _button(part) if isinstance(part, Button) else part
    kind, about = part.kind, (part.name, part.label, json.dumps(write_request(part.request)))
    if isinstance(kind, Flag):
        return Checkbox(*about, part.value)
    if isinstance(kind, Choice):
        return Chooser(*about, part.value, options_of(kind))
    assert isinstance(kind, Number)
    whole, help = isinstance(kind.step, int), part.help or ""
    made = Slider(*about, part.value, _stops(kind), kind.low, kind.high, whole, part.disabled, help)
    return replace(made, secondary=part.secondary)


def _stops(kind: Number) -> Sequence[float]:
    if kind.stops:
        return sorted(kind.stops)
    stops: list[float] = np.arange(kind.low, kind.high + kind.step / 2, kind.step).round(9).tolist()
    return stops
