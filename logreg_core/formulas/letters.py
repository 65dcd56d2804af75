"""Letters that textbooks use for the weights, the features, the score and the prediction.

Such a letter is a parameter unless its place in the formula shows that it has the textbook's
meaning: a is a parameter in exp(−a·m), and the prediction in −y·log a − (1 − y)·log(1 − a).
"""

from collections.abc import Collection, Iterable, Iterator

from logreg_core.errors import FormulaError
from logreg_core.formulas.means import undivided
from logreg_core.formulas.tokens import HAT, NO_WEIGHTS, SUMS
from logreg_core.formulas.tree import Tree, branches, letters

WEIGHTS, FEATURES = {*"wWθΘϑ"}, {*"xX"}
#: These are as often parameters, so they are the weights only beside x or in a norm.
_COEFFICIENTS = {*"βωbB"}
#: The likeliest first, when a formula has several.
PREDICTIONS = tuple("zZhHfFημµφϕouvqaA")
#: Those that are more often a score than a probability.
SCORES = {*"zZfFηuv"}
#: Those that are rarely anything else.
OUTPUTS = {*"zZhHfF", HAT}
TEXTBOOK_LETTERS = WEIGHTS | FEATURES | _COEFFICIENTS | {*PREDICTIONS}
_SCORE_VARIABLES = {*"mps"}


def check_for_weights(tree: Tree, text: str, parameters: Collection[str]) -> None:
    """Refuses a penalty term such as λ·θ², and a score that is written out as w·x + b."""
    used = {*letters(tree)} - {*parameters}
    in_role = [weight for term in _constant_terms(tree) for weight in _weights_in(term)]
    if used & FEATURES:
        in_role += [x for x in letters(tree) if x in WEIGHTS | _COEFFICIENTS]
    if letter := next((x for x in in_role if x in used), None):
        raise _error(f"{letter} stands for the weights. {NO_WEIGHTS}", text, tree, letter)


def prediction_in(tree: Tree, text: str, parameters: Collection[str]) -> str:
    """The letter that takes the place of p, s or m, if there is one."""
    used = [x for x in letters(tree) if x not in parameters]
    candidates = [*filter(_is_output, used), *(x for x in PREDICTIONS if x in used)]
    if _SCORE_VARIABLES & {*used}:
        prediction = ""
    elif candidates or "t" in used:
        prediction = [*candidates, "t"][0]
    else:
        for letter in (x for x in used if x in WEIGHTS | FEATURES):
            problem = f"A formula cannot use {letter}. Write s for the score, or m for the margin."
            raise _error(problem, text, tree, letter)
        return ""
    for letter in candidates:
        if letter != prediction and _is_second_prediction(tree, letter, prediction):
            problem = f"{letter} is a second name for the prediction. Write p, or s for the score."
            raise _error(problem, text, tree, letter)
    return prediction


def only_in_constant_terms(tree: Tree, prediction: str) -> list[str]:
    """The letters that are in no term of the outermost sum together with the score."""

    def scored(part: Tree) -> set[str]:
        if part.op in ("+", "-", "negative"):
            return set().union(*map(scored, part.args))
        used = {*letters(part)}
        return used if used & {*_SCORE_VARIABLES, prediction} else set()

    varying = scored(tree)
    return [x for x in letters(tree) if x not in varying]


def _is_output(letter: str) -> bool:
    """Whether it is ŷ or a function such as h(x), which cannot be a parameter."""
    return letter == HAT or len(letter) > 1


def _is_second_prediction(tree: Tree, letter: str, prediction: str) -> bool:
    """As h is in y·log p + (1 − y)·log(1 − h): it meets the label where the score is absent."""

    def is_argument(part: Tree) -> bool:
        call = part.op == "log" or (letter in OUTPUTS and (part.op.isalnum() or part.op == "^"))
        return call and part.op not in (letter, "negative") and letter in letters(part)

    def meets_label(part: Tree) -> bool:
        used = {*letters(part)}
        unscored = "y" in used and not used & {*_SCORE_VARIABLES, prediction}
        return unscored and any(map(is_argument, branches(part)))

    return _is_output(letter) or any(map(meets_label, branches(tree)))


def _varies(tree: Tree) -> bool:
    """Whether it differs from point to point. An m that divides it is the number of points."""
    used = letters(undivided(tree, "m") or tree)
    return any(x in {*_SCORE_VARIABLES, "y", *OUTPUTS} or _is_output(x) for x in used)


def _constant_terms(tree: Tree) -> Iterator[Tree]:
    """The terms that are added to the loss, and are the same for every point."""
    parts: Iterable[Tree] = ()
    if not _varies(tree):
        yield tree
    elif tree.op in ("+", "-", "negative", *SUMS):
        parts = tree.args
    elif tree.op == "*" and not all(map(_varies, tree.args)):
        parts = filter(_varies, tree.args)
    elif tree.op in ("/", "frac") and _varies(tree.args[0]):
        parts = tree.args[:1]
    for part in parts:
        yield from _constant_terms(part)


def _weights_in(term: Tree) -> Iterator[str]:
    for part in branches(term):
        if part.op in WEIGHTS:
            yield part.op
        elif part.op in ("^", "pow", "square", "abs") and part.args[0].op in _COEFFICIENTS:
            yield part.args[0].op


def _error(problem: str, text: str, tree: Tree, letter: str) -> FormulaError:
    return FormulaError(problem, text, *next(x.span for x in branches(tree) if x.op == letter))
