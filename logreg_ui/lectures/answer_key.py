"""An exercise's answer key: each student's seed, and the figures that their runs end with."""

from logreg_core import DataError
from logreg_core.checkpoints import checkpoint
from logreg_core.errors import CancelledError
from logreg_ui.experiment import Experiment, budget
from logreg_ui.exports.sheets import as_csv, final_figures
from logreg_ui.screen.hooks import build_page
from logreg_ui.state.exercises import MAX_NAME, seed_of
from logreg_ui.state.shared_parts import MAX_STUDENTS, Interface
from logreg_ui.state.state import State
from logreg_ui.style.words import counted

#: For drawing one student's sample and page.
SECONDS_A_STUDENT = 0.01


def answer_key(state: State) -> bytes:
    """For the names in the form, and the exercise on screen. Too much is refused at once."""
    names, state = _names(state.form.names), state.updated(Interface, preview=True)
    if state.needs_file:
        raise DataError("Load this exercise's file first.")
    if not state.here.draws_a_sample:
        raise DataError("These points are fixed, so every student has the same answers.")
    own = _runs(state)
    each = SECONDS_A_STUDENT + (own.seconds if own else 0)
    seconds, most = each * len(names), max(1, int(budget.MAX_SECONDS / each))
    if len(names) > most:
        remedy = f"Paste {counted(most, 'name')} at a time."
        raise budget.refusal(seconds, f"A key for {len(names)} students", remedy)
    budget.expect(seconds)

    rows: list[dict[str, object]] = []
    for name in names:
        checkpoint()
        row: dict[str, object] = {"name": name, "seed": seed_of(name)}
        twin = next((other["name"] for other in rows if other["seed"] == row["seed"]), None)
        try:
            theirs = own and _runs(state.changed({"seed": seed_of(name)}))
            row |= final_figures(theirs) if theirs else {}
            row |= {"remark": f"The same sample as {twin}."} if twin else {}
        except CancelledError:
            raise
        except DataError as refusal:
            row["remark"] = str(refusal)
        rows.append(row)
    header = sorted({key: 0 for row in rows for key in row}, key="remark".__eq__)
    return as_csv([header, *([row.get(key, "") for key in header] for row in rows)])


def _runs(state: State) -> Experiment | None:
    """Those on its page, whose more expensive views would add nothing."""
    if state.settings.is_lesson:
        return state.experiment
    return build_page(state.changed({"view": "loss"})).runs


def _names(pasted: str) -> list[str]:
    names = [" ".join(line.split()) for line in pasted.splitlines() if line.strip()]
    if not 0 < len(names) <= MAX_STUDENTS:
        raise DataError(f"Paste from 1 to {MAX_STUDENTS} names, one a line.")
    for name in names:
        if len(name) > MAX_NAME:
            raise DataError(f"A name has at most {MAX_NAME} characters, unlike {name[:30]}…")
    return names
