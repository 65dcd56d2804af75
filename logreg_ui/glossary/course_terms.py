"""The further terms that the chapters introduce."""

from logreg_ui.glossary.term import Picture, Term

COURSE_TERMS = (
    Term(
        "Adam",
        "An optimizer with momentum that divides each weight's step by the recent size of its "
        "gradient.",
        Picture("step", "part", "race"),
    ),
    Term(
        "Backpropagation",
        "The chain rule, applied from a network's output back to each of its weights.",
        Picture("beyond", "part", "network"),
        r"\nabla_{u_j}\ell=(p-\T)\,\W_j\,(1-h_j^2)\,x",
    ),
    Term(
        "Bayes' rule",
        "The posterior probability of a class is proportional to its prior probability times "
        "its density at the point.",
        Picture("generative", "part", "rule"),
        r"P(y\mid x)=P(y)\,p(x\mid y)\,/\,p(x)",
    ),
    Term(
        "Eigenvalue",
        "The factor by which a matrix stretches one of its eigenvectors, a direction that it "
        "does not turn. For the Hessian, it is the curvature in that direction.",
        Picture("step", "part", "ellipse"),
        r"Hv=\lambda v",
    ),
    Term(
        "Epoch",
        "One pass over the training set, in which SGD uses every point once.",
        Picture("", "view", "repeat"),
    ),
    Term(
        "Generalised linear model",
        "A model with a distribution for the label, a linear score, and a link function that "
        "turns the label's mean into the score.",
        Picture("likelihood", "part", "links"),
        r"\text{link}(\text{mean})=s",
    ),
    Term(
        "Paired difference",
        "One run's result minus another's on the same sample. Its mean over many samples, with "
        "its standard error, shows whether one run is really better.",
        Picture("", "view", "repeat"),
    ),
    Term(
        "Tolerance",
        "A stopping rule: training ends once a step moves the weights by less than this.",
        Picture("", "view", "gradient"),
    ),
    Term(
        "IRLS",
        "Iteratively reweighted least squares: Newton's method for logistic regression, written "
        "as a sequence of weighted least-squares fits.",
        Picture("step", "part", "reweighted"),
        r"\W\leftarrow(X^\top SX)^{-1}X^\top Sz",
    ),
    Term(
        "LDA",
        "Linear discriminant analysis fits a Gaussian to each class, with one shared "
        "covariance. Its boundary is straight.",
        Picture("generative", "part", "fits"),
        r"\W=\Sigma^{-1}(\mu_+-\mu_-)",
    ),
    Term(
        "Maximum likelihood",
        "The principle of choosing the weights under which the observed labels are most probable.",
        Picture("likelihood", "part", "bernoulli"),
        r"\textstyle\max_{\W}\prod_i P(y_i\mid x_i)",
    ),
    Term(
        "Momentum",
        "Gradient descent that adds a fraction of the previous step to each step.",
        Picture("step", "part", "race"),
    ),
    Term(
        "Naive Bayes",
        "A generative model that takes the features as independent within each class.",
        Picture("generative", "part", "samples"),
        r"p(x\mid y)=\textstyle\prod_j p(x_j\mid y)",
    ),
    Term(
        "Neural network",
        "A model whose features are computed by hidden units, and learnt together with its "
        "weights.",
        Picture("beyond", "part", "network"),
        r"h_j=\tanh(u_j^\top x),\quad p=\sigma(\W^\top h)",
    ),
    Term(
        "Odds",
        "The probability of an event, divided by the probability that it does not happen.",
        Picture("score", "part", "sigmoid"),
        r"p/(1-p)",
    ),
    Term(
        "Prior",
        "A probability before the data is seen: of a class, or of the weights. The probability "
        "afterwards is the posterior.",
        Picture("generative", "part", "rule"),
        r"\text{posterior}\propto\text{likelihood}\times\text{prior}",
    ),
    Term(
        "QDA",
        "Quadratic discriminant analysis fits a Gaussian with its own covariance to each class. "
        "Its boundary can curve.",
        Picture("generative", "part", "fits"),
        r"p(x\mid y)=N(\mu_y,\Sigma_y)",
    ),
    Term(
        "SVM",
        "The support vector machine minimises the hinge loss with an L2 penalty. Only the "
        "points with a margin of at most 1, its support vectors, affect the fit.",
        Picture("generative", "part", "training"),
        r"\textstyle\frac1n\sum_i\max(0,1-m_i)+\frac\lambda2\|\W\|^2",
    ),
    Term(
        "Validation set",
        "Points that are held out of training to choose a setting, such as a penalty's strength.",
        Picture("beyond", "part", "overfit"),
    ),
)
