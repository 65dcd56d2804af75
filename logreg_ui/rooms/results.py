"""A page whose question the room answers: its ways to answer give way to the room's answers."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from logreg_ui.lectures.present_requests import AskAgain, Reveal
from logreg_ui.lectures.state import current_slide, own_question
from logreg_ui.requests.interface import Fill
from logreg_ui.rooms import voting
from logreg_ui.rooms.state import Vote
from logreg_ui.rooms.tallies import bars, histogram, round_colours, round_name
from logreg_ui.scene import Scene
from logreg_ui.scene.layout import LegendEntry, Panel
from logreg_ui.scene.marks import Guesses
from logreg_ui.screen.blocks import Block, Button, Control, Drawing, Group, Page, Text, only_if
from logreg_ui.screen.hooks import awaits_answer, quiz
from logreg_ui.screen.questions import Prompt, Question, Quiz, Reply
from logreg_ui.state.state import State
from logreg_ui.style.authored import sanitised, sanitised_line
from logreg_ui.style.words import counted, figure
from logreg_ui.views.guesses import with_guesses

Results = dict[int, list[Reply]]
LETTERS = "ABCDEF"
#: A slide's words give way to a histogram if they have more characters than this.
BRIEF = 120


def lettered(prompt: Prompt) -> list[str]:
    pairs = zip(LETTERS, prompt.choices, strict=False)
    return [f"**{letter}** \N{EN SPACE}{sanitised_line(words)}" for letter, words in pairs]


def shows_results(state: State, vote: Vote) -> bool:
    return vote.stage == "shown" or not awaits_answer(state)


def with_votes(state: State, page: Page) -> Page:
    if not ((vote := voting.vote_on_screen(state)) and (asked := quiz(state))):
        return page
    question, shown = vote.question, shows_results(state, vote)
    results, out = voting.results(state) if shown else {}, voting.answer_is_revealed(state)
    if not shown:
        choices = [Text(words) for words in lettered(question.prompt)]
        where = only_if(vote.stage == "open", Text("Answer on your phone.", "caption"))
        summary: Sequence[Block] = [Group("choices", choices or where)] if choices or where else []
    elif not results:
        summary = [Text("Nobody answered.", "caption")]
    elif out and not own_question(state):  # a lesson's explanation needs the room
        summary = [Text(_agreed(question, results), "caption")]
    else:
        summary = _tallies(question.prompt, question.answer if out else None, results)
    words = slide.words if (slide := current_slide(state)) else ""
    crowded = results and question.prompt.kind != "boundary" and len(words) > BRIEF
    gone = Text(sanitised(words)) if crowded else None
    main = _rewritten(page.main, summary, gone, asked)
    if page.scene and question.prompt.kind == "boundary":
        page = replace(page, scene=_with_lines(page.scene, page, results))
    return replace(page, main=main)


def _rewritten(
    blocks: Sequence[Block], summary: Sequence[Block], gone: Text | None, asked: Quiz
) -> list[Block]:
    """The results follow the question; or, where that has left the screen, the first words."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group) and block.role != "choices":
            words = block.role == "words" or any(map(_asks, block.blocks))
            inside = _rewritten(block.blocks, summary, gone, asked)
            if words:
                texts = [i for i, each in enumerate(inside) if isinstance(each, Text)]
                place = 1 + next((i for i in texts if _asks(inside[i])), texts[0] if texts else 0)
                inside[place:place] = summary
            kept += only_if(inside, replace(block, blocks=inside))
        elif not (_answers(block, asked) or (isinstance(block, Text) and block == gone)):
            kept.append(block)
    return kept


def _asks(block: Block) -> bool:
    return isinstance(block, Text) and block.style == "question"


def _answers(block: Block, asked: Quiz) -> bool:
    """Whether it is one of a lone reader's ways to answer."""
    if isinstance(block, Button):
        return isinstance(block.request, (Reveal, AskAgain, type(asked.reveal)))
    typed = isinstance(block, Control) and block.request == Fill("number")
    return typed or (isinstance(block, Group) and block.role == "choices")


def _tallies(prompt: Prompt, answer: float | None, results: Results) -> list[Block]:
    if prompt.kind == "boundary":
        return [_summary({n: counted(len(lines), "line") for n, lines in results.items()})]
    numbers = {n: [reply[0] for reply in replies] for n, replies in results.items()}
    sizes = {n: counted(len(each), "answer") for n, each in numbers.items()}
    if prompt.kind == "number":
        said = {n: f"{sizes[n]}, median {figure(median(numbers[n]), 5)}" for n in numbers}
        return [Drawing(histogram(numbers, answer)), _summary(said)]
    rows = []
    for choice, words in enumerate(lettered(prompt), 1):
        tallies = {n: (each.count(choice), len(each)) for n, each in numbers.items()}
        right = choice == answer
        label = Text(words + " :green[**✓**]" * right)
        rows.append(Group("tight", [label, Drawing(bars(tallies, right))]))
    return [*rows, _summary(sizes)]


def _summary(said: dict[int, str]) -> Text:
    if len(said) == 1:
        return Text(f"{next(iter(said.values()))}.", "caption")
    pairs = zip(said, (" (grey)", ""), strict=True)
    return Text(
        "  \n".join(f"{round_name(n).capitalize()}{tint}: {said[n]}." for n, tint in pairs),
        "caption",
    )


def _agreed(question: Question, results: Results) -> str:
    counts = (
        f"**{sum(bool(question.is_right(reply)) for reply in replies):,} of {len(replies):,}**"
        + f" in the {round_name(number)}" * (len(results) > 1)
        for number, replies in results.items()
    )
    choice = LETTERS[int(question.answer or 1) - 1]
    return f"In the room, {choice} was the choice of {', and '.join(counts)}."


def _has_lines(panel: Panel) -> bool:
    return any(isinstance(mark, Guesses) for mark in panel.marks)


def _with_lines(scene: Scene, page: Page, results: Results) -> Scene:
    """Under the runs, with the stage to themselves; or, until then, on the bare points."""
    colours = round_colours(len(results))
    names = [round_name(n) if len(results) > 1 else "the room's lines" for n in results]
    drawn = list(zip(results.values(), names, colours, strict=False))
    if page.runs and page.runs.two_classes:
        for lines, name, colour in drawn:
            scene = with_guesses(scene, page.runs, lines, name, colour)
        lined = [each for each in scene.columns if any(map(_has_lines, each.panels))]
        return replace(scene, columns=lined or scene.columns)

    def marked(panel: Panel) -> Panel:
        if not panel.sketch:
            return panel
        marks = [*(Guesses(lines, colour) for lines, _, colour in drawn), *panel.marks]
        key = [*panel.legend, *(LegendEntry(name, colour, ()) for _, name, colour in drawn)]
        title = "What the room expects" if drawn else "The points"
        return replace(panel, title=title, marks=marks, legend=key, sketch=None)

    columns = [replace(each, panels=list(map(marked, each.panels))) for each in scene.columns]
    return replace(scene, columns=columns)
