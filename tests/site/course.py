"""A lecture to publish: words, a private note, a question, and a slide made from an upload."""

from dataclasses import replace

from logreg_ui.data.model_requests import FitModel
from logreg_ui.data.requests import LoadFile, PlotPair
from logreg_ui.lectures.edit_requests import AddSlide
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import LectureState
from logreg_ui.screen.questions import Prompt, Question
from tests.app.visitor import Visitor, table

NOTE = "Wait for the back row"
WORDS = (
    "The score is $s = w x$. <img src=x onerror=alert(1)> </script> "
    "![far](http://elsewhere.test/a.png) [near](javascript:alert(1))"
)
QUESTION = Question(Prompt("choice", "Which matters more?", ("Hours", "Sleep")), 1, why="It does.")

_author = Visitor("data").do(LoadFile(table()), FitModel(), PlotPair()).do(AddSlide("Our own exam"))
_with_data = replace(_author.state[LectureState].mine.slides[0], question=QUESTION, notes=NOTE)
COURSE = Lecture("Week 3").extended([Slide("Welcome", words=WORDS, notes=NOTE), _with_data])
