"""A room's answers as CSV: a row for each device in each vote."""

from collections.abc import Mapping, Sequence

from logreg_ui.exports.sheets import as_csv
from logreg_ui.rooms.state import Vote
from logreg_ui.screen.questions import Question, Reply

_HEADER = ("slide", "question", "vote", "device", "answer", "right")
_LINE = ("from across", "from up", "to across", "to up")


def answers_csv(votes: Sequence[Vote], replies: Mapping[str, Mapping[int, Reply]]) -> bytes:
    rows: list[Sequence[object]] = [(*_HEADER, *_LINE)]
    for vote in votes:
        asked = (vote.title, vote.question.prompt.words, vote.round)
        for device, reply in sorted(replies.get(vote.id, {}).items()):
            rows.append((*asked, device, *_cells(vote.question, reply)))
    return as_csv(rows)


def _cells(question: Question, reply: Reply) -> Sequence[object]:
    prompt = question.prompt
    if prompt.kind == "boundary":
        return ("line", "", *reply)
    answer = prompt.choices[int(reply[0]) - 1] if prompt.kind == "choice" else reply[0]
    right = {True: "yes", False: "no", None: ""}[question.is_right(reply)]
    return (answer, right, *[""] * len(_LINE))
