"""A chapter's Markdown file, as blocks. docs/teaching.md describes its notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from logreg_ui.controls.common import link
from logreg_ui.course.outline import OUTLINE
from logreg_ui.course.worked import worked_numbers
from logreg_ui.screen.blocks import Block, Group, Prose, Text
from logreg_ui.settings.notation import NOTATIONS, Notation
from logreg_ui.style.words import slug

TEXT = Path(__file__).parent / "text"
_EQUATION = re.compile(r"^\$\$ (.+) \$\$ \(([\w-]+)\)$", re.M)
_FIGURE = re.compile(r"<<figure ?(\w*)>>")
_TARGET = re.compile(r"\]\(([a-z]+(?:/\w+)?(?:#[\w-]+)?)\)")


@dataclass(frozen=True)
class Figure:
    part: str


@dataclass(frozen=True)
class Exercise:
    question: Prose
    solution: Prose


@dataclass(frozen=True)
class Chapter:
    title: str
    headings: tuple[str, ...]
    body: tuple[Block | Figure | Exercise, ...]


@cache
def source(page: str) -> str:
    return (TEXT / f"{page}.md").read_text(encoding="utf-8")


@cache
def equations() -> dict[str, tuple[str, str]]:
    """Each label's page and number."""
    return {
        label: (page, f"({chapter}.{i})")
        for chapter, page in enumerate(OUTLINE, 1)
        for i, (_, label) in enumerate(_EQUATION.findall(source(page)), 1)
    }


@cache
def chapter(page: str, labels: str) -> Chapter:
    title, *paragraphs = re.split(r"\n\s*\n", source(page).strip())
    headings = tuple(each.removeprefix("## ") for each in paragraphs if each.startswith("## "))
    body = tuple(_blocks(iter(paragraphs), NOTATIONS[labels]))
    return Chapter(title.removeprefix("# "), headings, body)


def _blocks(paragraphs: Iterator[str], notation: Notation) -> Iterator[Block | Figure | Exercise]:
    exercises = 0
    for paragraph in paragraphs:
        if paragraph.startswith("## "):
            heading = paragraph.removeprefix("## ")
            yield Group("tight", [Text(heading, "heading")], anchor=slug(heading))
        elif figure := _FIGURE.fullmatch(paragraph):
            yield Figure(figure[1])
        elif equation := _EQUATION.fullmatch(paragraph):
            tex, label = equation.groups()
            parts = [Text(notation.formula(tex), "formula"), Text(equations()[label][1])]
            yield Group("equation", parts, anchor=f"eq-{label}")
        elif paragraph.startswith("Exercise:"):
            exercises += 1
            question = paragraph.replace("Exercise:", f"**Exercise {exercises}.**", 1)
            solution = re.sub(r"(?m)^> ?", "", next(paragraphs))
            yield Exercise(prose(question, notation), prose(solution, notation, "Solution"))
        else:
            yield prose(paragraph, notation)


def prose(markdown: str, notation: Notation, summary: str = "") -> Prose:
    def filled(found: re.Match[str]) -> str:
        return notation.formula(found[1]) if " || " in found[1] else worked_numbers()[found[1]]

    def reference(found: re.Match[str]) -> str:
        page, number = equations()[found[1]]
        return f"[{number}]({page}#eq-{found[1]})"

    words = re.sub(r"\(@([\w-]+)\)", reference, re.sub(r"<<(.+?)>>", filled, markdown))
    links = []
    for target in dict.fromkeys(_TARGET.findall(words)):
        place, _, anchor = target.partition("#")
        page, _, section = place.partition("/")
        links.append(link(target, page, section, anchor))
    return Prose(notation.formula(words), tuple(links), summary)
