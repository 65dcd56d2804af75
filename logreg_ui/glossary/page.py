"""The terms in alphabetical order."""

from urllib.parse import urlencode

from logreg_ui.controls.common import note
from logreg_ui.glossary.requests import ShowTerm
from logreg_ui.glossary.term import Term
from logreg_ui.glossary.terms import TERMS
from logreg_ui.screen.blocks import Block, Button, Group, Page, Text, only_if
from logreg_ui.settings.query import VERSION
from logreg_ui.state.addresses import Address
from logreg_ui.state.places import OPENINGS
from logreg_ui.state.state import State
from logreg_ui.style.words import slug

_ABOUT = (
    r"A point has features $x$, a label $y$, a score $s$, a predicted probability $p$ and a loss "
    r"$\ell$. The model has weights $\W$, and $L$ is the mean loss over $n$ points."
)


def glossary_page(state: State) -> Page:
    entries = [_entry(state, TERMS[name]) for name in sorted(TERMS, key=str.casefold)]
    about = Text(state.settings.notation.formula(_ABOUT))
    return Page([Text("Glossary", "title"), about, Group("glossary", entries)])


def _entry(state: State, term: Term) -> Group:
    page, name, value = term.picture
    address = Address(page, urlencode({name: value, "v": VERSION} if name else {}))
    show = Button(f"{term.name}: see the picture →", ShowTerm(term.name), address=address)
    definition = note(state, term.formula, term.definition)
    blocks: list[Block] = [Text(term.name, "heading"), definition, *only_if(page in OPENINGS, show)]
    return Group("stack", blocks, anchor=slug(term.name))
