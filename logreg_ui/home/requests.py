"""Requests from a typed loss's box and sliders, and from a report card."""

from dataclasses import dataclass, replace

from logreg_core import DataError
from logreg_core.errors import FormulaError
from logreg_core.formulas.loss import STARTING_POINTS
from logreg_core.formulas.parser import parse
from logreg_core.formulas.tokens import LONGEST
from logreg_ui.experiment import budget
from logreg_ui.experiment.stress_tests import STRESS_TESTS
from logreg_ui.home.state import TRIAL, Draft, PlaygroundState, ReplacedOptimizer, in_trial
from logreg_ui.requests.settings import with_fresh_settings
from logreg_ui.settings.compatibility import compatible_methods, method_objection
from logreg_ui.settings.presets import PRESETS, RUN_PRESETS
from logreg_ui.settings.schema import MAX_STEPS, RunSettings
from logreg_ui.settings.typed_losses import TYPED, typed_loss
from logreg_ui.state import navigation
from logreg_ui.state.exercises import exercise_terms
from logreg_ui.state.places import Place
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.style.words import counted


def _run(state: State, number: int) -> RunSettings:
    if not 1 <= number <= len(state.settings.runs):
        raise DataError(f"There is no run {number} to change.")
    return state.settings.runs[number - 1]


@dataclass(frozen=True)
class TypeLoss(Request):
    """Text that cannot be used stays in the box as a draft, and the picture stays as it is."""

    run: int
    value: str = ""
    undo = "the change of formula"

    def apply(self, state: State) -> State:
        run = _run(state, self.run)
        try:
            return self._accepted(state, run).updated(PlaygroundState, draft=None)
        except FormulaError as error:
            where = (state.here.name, self.run, run.formula)
            text = self.value[: 10 * LONGEST]
            return state.updated(
                PlaygroundState, draft=Draft(where, text, error.problem, error.start, error.end)
            )

    def _accepted(self, state: State, run: RunSettings) -> State:
        parse(self.value)  # no text at all is an error here, though not in a link
        letters, n = typed_loss(self.value, ()).dials, self.run
        dials = tuple((x, value) for x, value in run.dials if x in letters)
        s, opt = state.settings, self._optimizer(state, run)
        changes = {f"loss{n}": TYPED, f"formula{n}": self.value, f"dials{n}": dials, f"opt{n}": opt}
        by_hand = run.loss == TYPED and run.lr != s.usual_rate(run)
        after = state.changed(changes | ({f"lr{n}": run.lr} if by_hand else {}))
        if state.experiment.seconds_for(after.shown) > budget.MAX_SECONDS:
            problem = "This would take too long. Use fewer steps or points, or a simpler formula."
            raise FormulaError(problem, self.value, 0, len(self.value))
        if method_objection(s, _run(after, n)):
            return after.updated(
                PlaygroundState, replaced=ReplacedOptimizer((state.here.name, n, self.value), opt)
            )
        return after.updated(PlaygroundState, replaced=None)

    def _optimizer(self, state: State, run: RunSettings) -> str:
        """The run's own; or the one that it stands in for."""
        replaced, where = state[PlaygroundState].replaced, (state.here.name, self.run, run.formula)
        stands_in = run.opt == compatible_methods(state.settings, run)[0]
        if replaced and replaced.where == where and stands_in:
            return replaced.optimizer
        return run.opt


@dataclass(frozen=True)
class StartFrom(Request):
    """One of the starting points, by name."""

    run: int
    value: str = ""

    def resolve(self, state: State) -> Request:
        text = STARTING_POINTS.get(self.value)
        return TypeLoss(self.run, text) if text else self


@dataclass(frozen=True)
class SetParameter(Request):
    run: int
    letter: str
    value: float = 1.0

    def description(self, state: State) -> str:
        return f"the change of {self.letter[:1]}"

    def apply(self, state: State) -> State:
        run, n = _run(state, self.run), self.run
        dials = dict(run.dials) | {self.letter: self.value}
        return state.changed({f"dials{n}": tuple(dials.items()), f"lr{n}": run.lr})


@dataclass(frozen=True)
class OpenStressTest(Request):
    """The picture behind a result on the chosen run's report card. `run` 2 is cross-entropy."""

    test: str
    run: int = 1
    undo = "opening the stress test"

    def apply(self, state: State) -> State:
        if self.test not in STRESS_TESTS:
            raise DataError(f"There is no stress test {self.test[:40]!r}.")
        s, test = state.settings, STRESS_TESTS[self.test]
        place = Place("", TRIAL, test.settings(s, _run(state, s.run)))
        place = place.changed({"run": self.run, "labels": s.labels} | exercise_terms(s))
        state = replace(state, here=place) if state.sandbox else navigation.go_to(state, place)
        return state.with_cue(place.settings.steps).updated(Interface, toast=f"{test.title}.")


@dataclass(frozen=True)
class LeaveStressTest(Request):
    """Back to the loss's properties that the trial was opened from."""

    def apply(self, state: State) -> State:
        if not in_trial(state):
            return state
        if state.sandbox:
            return replace(state, here=state.sandbox.opening).changed({"view": "report"}).with_cue()
        cards = [
            place for place in state.navigation.visited.values() if place.settings.view == "report"
        ]
        return navigation.go_to(state, cards[-1]) if cards else state.changed({"view": "report"})


@dataclass(frozen=True)
class LoadPreset(Request):
    value: str = ""
    undo = "loading a preset"

    def apply(self, state: State) -> State:
        s = state.settings
        if self.value not in PRESETS or state.here.page:
            raise DataError(f"There is no preset {self.value[:40]!r} on this page.")
        preset = PRESETS[self.value]
        if self.value in RUN_PRESETS:
            view = {name: getattr(preset, name) for name in ("run", "view", "logx", "logy")}
            return state.with_settings(replace(s, runs=preset.runs, **view)).with_cue(MAX_STEPS)
        own = {"seed": s.seed} if s.ask else {}
        state = with_fresh_settings(state, preset)
        state = state.changed(own | {"edits": s.edits} | exercise_terms(s))
        state = state.updated(Interface, toast="This preset has its own data. Undo restores yours.")
        stay = f"Your {counted(len(s.edits), 'edit')} to the points stay; Reset clears them."
        return state.with_notice(stay) if s.edits else state


@dataclass(frozen=True)
class ShowComparison(LoadPreset):
    """One of the two presets above the picture, which the site computes in advance."""

    is_navigation = True
