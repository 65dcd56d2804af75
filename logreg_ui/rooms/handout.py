"""What phones are given of the lecturer's screen. Only what is named here gets through."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from logreg_ui.lectures.state import current_slide
from logreg_ui.rooms import voting
from logreg_ui.rooms.requests import SubmitVote
from logreg_ui.rooms.results import lettered, shows_results
from logreg_ui.rooms.state import Vote
from logreg_ui.scene import Scene
from logreg_ui.scene.layout import Card, Column, Panel, Sketch
from logreg_ui.scene.marks import Boundary, Guesses, Mark, Points
from logreg_ui.scene.models import GridModel, Model
from logreg_ui.screen.blocks import Block, Button, Control, Drawing, Group, Screen, Text, only_if
from logreg_ui.screen.feature import PAGES
from logreg_ui.screen.hooks import awaits_answer
from logreg_ui.settings.fields import FreeText
from logreg_ui.settings.schema import for_playground
from logreg_ui.state.addresses import Address, fitting
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Cue
from logreg_ui.state.state import State
from logreg_ui.style.authored import literal

_PLAYGROUND = Address("", "")
ON_THE_PROJECTOR = Text("The picture is on the projector.", "caption")


@dataclass(frozen=True)
class Handout:
    title: str
    blocks: Sequence[Block]
    scene: Scene | None = None
    cue: Cue = field(default_factory=Cue)
    #: Where a student who leaves to explore begins.
    explore: Address = _PLAYGROUND
    #: The vote's id, its kind of question, and whether it takes answers.
    vote: str = ""
    kind: str = ""
    open: bool = False
    #: The least and the greatest answer that is right, once that has been said.
    right: tuple[float, float] | None = None


WAITING = Handout("You are in the room", [Text("The lecturer's slides will appear here.")])


def handout(state: State, screen: Screen) -> Handout:
    page, slide = screen.page, current_slide(state)
    if not (voting.is_followed(state) and (slide or page.title)):
        return WAITING
    vote, secret = voting.vote_on_screen(state), awaits_answer(state)
    private = voting.has_private_data(state)
    withheld = state.here.page == "data" or (private and not voting.sends_points(state))
    main = page.main
    if withheld:  # all but the author's own words may reveal the table
        main = _authored(main) if slide and (slide.words or slide.question) else ()
    scene = None
    if page.scene and not withheld:
        scene = _at_the_start(page.scene) if secret else _to_watch(page.scene)
    unsent = not scene and (page.scene or (withheld and not secret))
    title = PAGES[state.here.page].name if withheld else page.title
    made = Handout(
        literal(slide.title if slide else title),
        [*_words(main), *only_if(unsent, ON_THE_PROJECTOR)],
        scene,
        _cue(state),
        _PLAYGROUND if secret or private or not page.scene else _to_explore(state),
    )
    return _with_vote(made, state, vote) if vote else made


def _with_vote(made: Handout, state: State, vote: Vote) -> Handout:
    question, prompt = vote.question, vote.question.prompt
    made = replace(made, vote=vote.id, kind=prompt.kind, open=vote.stage == "open")
    if question.answer is not None and voting.answer_is_revealed(state):
        margin = question.within * (1 + 1e-9)
        return replace(made, right=(question.answer - margin, question.answer + margin))
    if shows_results(state, vote):
        return made
    if prompt.kind == "boundary":
        return replace(made, scene=_to_draw_on(made.scene, vote) if made.scene else None)
    form = Group(
        "choices",
        [
            Button(words, SubmitVote((number,)), disabled=not made.open, repeats=True)
            for number, words in enumerate(lettered(prompt), 1)
        ],
    )
    if prompt.kind == "number":
        box = Control(
            "answer", "Your answer", FreeText(30), "", SubmitVote(), disabled=not made.open
        )
        form = Group(
            "form", [box, Button("Send", SubmitVote(), primary=True, disabled=not made.open)]
        )
    return replace(made, blocks=[*made.blocks, form])


def _authored(main: Sequence[Block]) -> Sequence[Block]:
    """A slide's own words come first, alone or beside its picture."""
    match main:
        case [Group("beside", [words, *_]), *_]:
            return [words]
    return main[:1]


def _words(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Text | Drawing):
            yield block
        elif isinstance(block, Group) and block.role not in ("choices", "breadcrumb", "heading"):
            inside = list(_words(block.blocks))
            yield from [Group("tight", inside)] if inside and block.role == "tight" else inside


def _at_the_start(scene: Scene) -> Scene | None:
    """A scene that is held back still holds its runs. This has the plot of its points at step 0."""
    panels = (panel for column in scene.columns for panel in column.panels)
    first = next((each for each in panels if any(map(_lies_still, each.marks))), None)
    if not first:
        return None
    marks = [kept for mark in first.marks for kept in _first_step(mark)]
    panel = Panel("", first.x, first.y, marks, legend=first.legend, equal=first.equal)
    cards = [Card(card.name, card.detail, card.colour, card.dash) for card in scene.cards]
    return Scene("", [Column([panel])], cards=cards, blind=True)


def _lies_still(mark: Mark) -> bool:
    return isinstance(mark, Points) and not mark.placement


def _first_step(mark: Mark) -> Sequence[Mark]:
    match mark:
        case Points(x, y, labels, placement=None):
            judge = mark.judge and _untrained(mark.judge)
            return [Points(x, y, labels, judge=judge, held=mark.held, tints=mark.tints)]
        case Boundary():
            return [replace(mark, model=_untrained(mark.model), diverged_at=None)]
    return only_if(isinstance(mark, Guesses), mark)


def _untrained(model: Model) -> Model:
    if isinstance(model, GridModel):
        return model
    return replace(model, weights=np.asarray(model.weights)[:1])


def _to_draw_on(scene: Scene, vote: Vote) -> Scene:
    [panel] = scene.columns[0].panels
    if vote.stage == "open":
        request = json.dumps({"kind": SubmitVote.__name__, "vote": vote.id})
        panel = replace(panel, title="Drag to draw a line", sketch=Sketch(request))
    return replace(scene, columns=[Column([panel])])


def _to_watch(scene: Scene) -> Scene:
    """With nothing that would change it."""

    def fixed(panel: Panel) -> Panel:
        return replace(panel, handles=(), sketch=None)

    return Scene(
        "",
        [replace(column, panels=list(map(fixed, column.panels))) for column in scene.columns],
        cards=[replace(card, choose=None, cure=None) for card in scene.cards],
        steps=scene.steps,
        counts_epochs=scene.counts_epochs,
        blind=scene.blind,
    )


def _cue(state: State) -> Cue:
    """Phones play when the lecturer's picture does, and stop where it stops."""
    cue, at = state.ui.cue, state.settings.at
    number = zlib.crc32(f"{state.here.name} {cue.id} {at}".encode())
    return Cue(number, at, state.settings.speed, cue.play and at == cue.at)


def _to_explore(state: State) -> Address:
    """The picture alone, without a lecture or lesson that would reveal more."""
    place = state.here
    if state.settings.is_lesson:
        place = Place("", "", for_playground(place.settings))
    return fitting(place.page, place.query) or _PLAYGROUND
