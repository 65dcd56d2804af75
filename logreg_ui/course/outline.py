"""The course in order: each part's name, what it shows, and what to try."""

from typing import NamedTuple


class ChapterPart(NamedTuple):
    name: str
    about: str
    hint: str


#: By page, and by the part's key in links. A page of one part has no key.
OUTLINE: dict[str, dict[str, ChapterPart]] = {
    "score": {
        "hours": ChapterPart(
            "Study hours and passing",
            "Each mark is a made-up student. The curve predicts the probability of a pass.",
            "Drag a ⊕ to get fewer wrong.",
        ),
        "loss": ChapterPart(
            "Minimising the loss",
            "A student's loss is larger, the less probable the curve made their result.",
            "Drag a ⊕ to lower the loss.",
        ),
        "sigmoid": ChapterPart(
            "The sigmoid and the odds",
            "This curve is the sigmoid, σ. It turns any score into a probability.",
            "Add 1 to the score, and watch the odds.",
        ),
        "hand": ChapterPart(
            "Two features, one line",
            "With two features, the places where the probability is ½ form a line.",
            "Drag the arrow to lower the loss.",
        ),
        "sheet": ChapterPart(
            "The sigmoid in 3D",
            "The height of the surface is the probability of the orange class.",
            "Move a weight, or drag to turn it.",
        ),
        "line": ChapterPart(
            "Three classifiers in 1D",
            "Each classifier makes its own output from a score, and learns the weights.",
            "Press Play, then move a slider.",
        ),
        "plane": ChapterPart(
            "Three classifiers in 2D",
            "The same classifiers with two features. Each draws a straight boundary.",
            "Press Play, then move a slider.",
        ),
    },
    "likelihood": {
        "bernoulli": ChapterPart(
            "Bernoulli: cross-entropy",
            "The likelihood is the probability of all these labels.",
            "Maximise it.",
        ),
        "gaussian": ChapterPart(
            "Gaussian: least squares",
            "A point far from the line has a low likelihood.",
            "Maximise the likelihood.",
        ),
        "residuals": ChapterPart(
            "Labels are not Gaussian",
            "A residual is a label minus its score. They are far from Gaussian.",
            "Move the classes together.",
        ),
        "links": ChapterPart(
            "Link functions (GLMs)",
            "A link joins the score to a probability, and the logit is only one of them.",
            "Press Play, and compare the fits.",
        ),
        "gradient": ChapterPart(
            "The gradient, term by term",
            "Each point adds one term to the loss, and one arrow to the step.",
            "Select or drag a point, then try Brier.",
        ),
        "derivative": ChapterPart(
            "Check your derivative",
            "One run trains with your derivative, and the other with the correct one.",
            "Press Play, then correct the formula.",
        ),
    },
    "step": {
        "parabola": ChapterPart(
            "Tangent and quadratic",
            "The grey curve is the loss against one weight, and each arrow is a step.",
            "Move the start, then press Play.",
        ),
        "ellipse": ChapterPart(
            "Tangent and ellipse",
            "This map shows the loss against two weights, and each arrow is a step.",
            "Move the start, then press Play.",
        ),
        "hessian": ChapterPart(
            "Newton's step, term by term",
            "The inverse Hessian turns and rescales the gradient's step.",
            "Drag a point, or take the step.",
        ),
        "numbers": ChapterPart(
            "The numbers and the code",
            "Each step updates the weights. Gradient descent adds −rate × gradient.",
            "Move the rate, and watch the update.",
        ),
        "reweighted": ChapterPart(
            "Newton as least squares",
            "Points near the boundary count most in the fit that is Newton's next step.",
            "Press Play, and count the zeros.",
        ),
        "race": ChapterPart(
            "Six optimizers compared",
            "Each curve is how far an optimizer's loss is above the lowest possible.",
            "Press Play, then change the rates.",
        ),
        "cost": ChapterPart(
            "The cost of a Newton step",
            "The curve counts the gradient steps that cost as much as one Newton step.",
            "Add weights, and watch it climb.",
        ),
    },
    "softmax": {
        "": ChapterPart(
            "Softmax: a score for each class",
            "Each class has a score, and the class with the highest is predicted.",
            "Press Play, then add a class.",
        ),
    },
    "generative": {
        "fits": ChapterPart(
            "Five classifiers",
            "Two classifiers fit the boundary itself, and three fit a shape to each class.",
            "Press a card, or move a slider.",
        ),
        "training": ChapterPart(
            "Two that must be trained",
            "Logistic regression and the SVM find their lines step by step.",
            "Press Play, then raise the penalty.",
        ),
        "rule": ChapterPart(
            "Bayes' rule at a point",
            "The bars work out each class's probability at the cross.",
            "Drag the cross, or change the prior.",
        ),
        "samples": ChapterPart(
            "New points from the model",
            "A generative model can generate new points.",
            "Correlate the features, then try naive Bayes.",
        ),
        "curves": ChapterPart(
            "Learning curves",
            "Each curve is a classifier's error on test points, as its training set grows.",
            "Choose other data.",
        ),
    },
    "beyond": {
        "features": ChapterPart(
            "Curves from polynomials",
            "Squares and products of the features let the boundary bend.",
            "Press Play, then raise the degree.",
        ),
        "overfit": ChapterPart(
            "Overfitting and L2",
            "A flexible boundary can fit the noise in a small sample.",
            "Press Play, then raise the L2 penalty.",
        ),
        "network": ChapterPart(
            "A small neural network",
            "A hidden layer moves the points, so that a linear boundary can separate them.",
            "Press Play, then try one unit.",
        ),
    },
}
#: Each page and part, from first to last.
ORDER = [(page, key) for page, parts in OUTLINE.items() for key in parts]


def part_names(page: str) -> dict[str, str]:
    return {key: part.name for key, part in OUTLINE[page].items()}
