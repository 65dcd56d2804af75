"""The terms and their definitions."""

from logreg_ui.glossary.course_terms import COURSE_TERMS
from logreg_ui.glossary.term import Picture, Term

_TERMS = (
    Term(
        "Accuracy",
        "The share of points that are classified correctly. It can be high for a model that "
        "never predicts a rare class.",
        Picture("lessons", "lesson", "12"),
        r"\frac{\text{correct predictions}}{n}",
    ),
    Term(
        "Bias",
        "The constant term of the score, also called the intercept. It moves the decision "
        "boundary without turning it.",
        Picture("score", "part", "hand"),
        r"s=\W^\top x+b",
    ),
    Term(
        "Brier loss",
        "The squared error of the predicted probability. Its gradient is almost zero where the "
        "model is confident, even if it is wrong.",
        Picture("lessons", "lesson", "2"),
        r"(p-\T)^2",
    ),
    Term(
        "Calibration",
        "A model is calibrated if its probabilities match observed frequencies: of the points "
        "given 70%, about 70% are positive.",
        Picture("", "view", "calibration"),
        r"P(\text{positive}\mid p)=p",
    ),
    Term(
        "Class weight",
        "A factor on the loss of each point of one class. It raises recall for that class, and "
        "overstates its probability.",
        Picture("lessons", "lesson", "19"),
        r"L=\textstyle\sum_i c_i\ell_i\,/\sum_i c_i",
    ),
    Term(
        "Condition number",
        "The Hessian's largest eigenvalue divided by its smallest. The larger it is, the more "
        "steps gradient descent needs.",
        Picture("", "view", "valley"),
        r"\kappa=\lambda_{\max}/\lambda_{\min}",
    ),
    Term(
        "Convergence",
        "A run has converged once its loss stays close to a minimum. Convergence is linear if "
        "each step multiplies the error by a fixed factor, and quadratic if it about squares it.",
        Picture("lessons", "lesson", "8"),
        r"e_{t+1}\approx c\,e_t,\qquad e_{t+1}\approx C\,e_t^2",
    ),
    Term(
        "Convex",
        "A function is convex if its curvature is nowhere negative. Every local minimum is then "
        "a global one.",
        Picture("", "view", "report"),
        r"\ell''(s)\ge0",
    ),
    Term(
        "Cross-entropy",
        "The negative logarithm of the probability that the model gives to the true label. It is "
        "the loss of logistic regression, and is also called log loss.",
        Picture("score", "part", "loss"),
        r"-\T\log p-(1-\T)\log(1-p)",
    ),
    Term(
        "Decision boundary",
        "The points at which the prediction changes from one class to the other. For a linear "
        "model of two features it is a line.",
        Picture("score", "part", "hand"),
        r"\W^\top x+b=0",
    ),
    Term(
        "Divergence",
        "A run diverges if its loss grows without limit. With gradient descent, the usual cause "
        "is a learning rate that is too large.",
        Picture("lessons", "lesson", "6"),
        r"L\to\infty",
    ),
    Term(
        "Generative model",
        "A model of each class's distribution, which classifies by Bayes' rule. Linear and "
        "quadratic discriminant analysis (LDA and QDA) and naive Bayes are examples.",
        Picture("generative", "part", "rule"),
        r"P(y\mid x)\propto P(y)\,p(x\mid y)",
    ),
    Term(
        "Gradient",
        "The vector of the loss's derivatives with respect to the weights. It points in the "
        "direction in which the loss rises fastest.",
        Picture("", "view", "pull"),
        r"g=\nabla L",
    ),
    Term(
        "Gradient descent",
        "An optimizer that steps against the gradient. Each step is cheap, but it may need many.",
        Picture("step", "part", "parabola"),
        r"\W\leftarrow\W-\eta\,g",
    ),
    Term(
        "Hessian",
        "The matrix of the loss's second derivatives. Its eigenvalues are the curvatures along "
        "its eigenvectors.",
        Picture("step", "part", "numbers"),
        r"H=\nabla^2L",
    ),
    Term(
        "Hinge loss",
        "The loss of the support vector machine (SVM). It is zero for a point whose margin is at "
        "least 1.",
        Picture("generative", "part", "training"),
        r"\max(0,\,1-m)",
    ),
    Term(
        "L1 penalty",
        "The sum of the weights' absolute values, added to the loss. It makes some weights "
        "exactly zero, and is also called the lasso.",
        Picture("lessons", "lesson", "18"),
        r"\lambda\textstyle\sum_j\lvert\W_j\rvert",
    ),
    Term(
        "L2 penalty",
        "The sum of the weights' squares, added to the loss. It shrinks the weights, and is also "
        "called ridge or weight decay.",
        Picture("beyond", "part", "overfit"),
        r"\tfrac\lambda2\textstyle\sum_j\W_j^2",
    ),
    Term(
        "Learning rate",
        "The factor η by which gradient descent multiplies the gradient. Too small a rate is "
        "slow, and one above 2/λmax (the Hessian's largest eigenvalue) does not converge.",
        Picture("", "view", "sweep"),
        r"\eta<2/\lambda_{\max}",
    ),
    Term(
        "Least squares",
        "The squared difference between the score and a label of ±1, also called squared loss. "
        "It penalises a confident correct prediction, so outliers can turn the boundary.",
        Picture("lessons", "lesson", "1"),
        r"(\Y-s)^2",
    ),
    Term(
        "Likelihood",
        "The probability of all the observed labels, as a function of the weights. Maximising it "
        "is the same as minimising cross-entropy.",
        Picture("likelihood", "part", "bernoulli"),
        r"\textstyle\prod_i P(y_i\mid x_i)",
    ),
    Term(
        "Line search",
        "A search for the length of a step. Here the step is halved until the loss falls by "
        "enough.",
        Picture("lessons", "lesson", "9"),
        r"\W\leftarrow\W-2^{-k}H^{-1}g",
    ),
    Term(
        "Local minimum",
        "Weights at which no small change lowers the loss. If the loss is not convex, other "
        "weights may give a lower one.",
        Picture("lessons", "lesson", "3"),
        r"L(\W^*)\le L(\W)\ \text{near}\ \W^*",
    ),
    Term(
        "Log-odds",
        "The logarithm of the ratio of the two classes' probabilities, also called the logit. In "
        "logistic regression it equals the score.",
        Picture("score", "part", "sigmoid"),
        r"s=\log\frac{p}{1-p}",
    ),
    Term(
        "Logistic regression",
        "A classifier whose probability is the sigmoid of a linear score. It is trained by "
        "minimising cross-entropy.",
        Picture("score", "part", "hours"),
        r"p=\sigma(\W^\top x+b)",
    ),
    Term(
        "Loss",
        "A number that measures how bad a prediction is. Training minimises its mean over the "
        "points.",
        Picture("score", "part", "loss"),
        r"L=\tfrac1n\textstyle\sum_i\ell(s_i,y_i)",
    ),
    Term(
        "Margin",
        "The score times the label as ±1. It is positive for a point on the correct side of the "
        "boundary.",
        Picture("", "view", "margin"),
        r"m=\Y s",
    ),
    Term(
        "Newton's method",
        "An optimizer that steps to the stationary point of the loss's quadratic approximation. "
        "Near a minimum it needs few steps, but each needs the Hessian.",
        Picture("step", "part", "ellipse"),
        r"\W\leftarrow\W-H^{-1}g",
    ),
    Term(
        "Optimizer",
        "An algorithm that changes the weights step by step to lower the loss, such as gradient "
        "descent or Newton's method.",
        Picture("step", "part", "race"),
    ),
    Term(
        "Outlier",
        "A point that lies far from the others. It may be labelled correctly or not, and each "
        "loss responds differently to the two cases.",
        Picture("lessons", "lesson", "1"),
    ),
    Term(
        "Overfitting",
        "Fitting the noise in the training points, so that the loss on new points rises while "
        "the training loss falls.",
        Picture("beyond", "part", "overfit"),
    ),
    Term(
        "Perceptron",
        "A rule that corrects one misclassified point at each step. It stops only if the data is "
        "separable.",
        Picture("lessons", "lesson", "13"),
        r"\W\leftarrow\W+\Y\,x",
    ),
    Term(
        "Precision",
        "The share of the predicted positives that are positive. TP and FP count the true and "
        "the false positives.",
        Picture("", "view", "roc"),
        r"\frac{\text{TP}}{\text{TP}+\text{FP}}",
    ),
    Term(
        "Recall",
        "The share of the positives that are predicted positive. TP counts the true positives, "
        "and FN the false negatives.",
        Picture("", "view", "threshold"),
        r"\frac{\text{TP}}{\text{TP}+\text{FN}}",
    ),
    Term(
        "Regularisation",
        "A penalty on the size of the weights, to reduce overfitting. The regularisation path "
        "shows the best weights for each strength λ.",
        Picture("", "view", "path"),
        r"L+\lambda\,R(\W)",
    ),
    Term(
        "ROC curve",
        "The receiver operating characteristic: recall against the false positive rate, as the "
        "threshold varies. The area under it (AUC) is the probability that a random positive "
        "scores above a random negative.",
        Picture("", "view", "roc"),
    ),
    Term(
        "Saddle point",
        "A point where the gradient is zero, and the curvature is positive in some directions "
        "and negative in others.",
        Picture("lessons", "lesson", "10"),
        r"g=0,\quad\lambda_{\min}<0<\lambda_{\max}",
    ),
    Term(
        "Score",
        "The weighted sum of a point's features, plus the bias. At a threshold of ½, its sign "
        "gives the predicted class.",
        Picture("score", "part", "line"),
        r"s=\W^\top x+b",
    ),
    Term(
        "Separable",
        "Data is linearly separable if some line has every point on its correct side. Without a "
        "penalty, cross-entropy then has no minimum.",
        Picture("lessons", "lesson", "5"),
        r"\Y_i s_i>0\ \text{for all}\ i",
    ),
    Term(
        "Sigmoid",
        "The function that turns any score into a probability between 0 and 1. It is also called "
        "the logistic function.",
        Picture("score", "part", "sigmoid"),
        r"\sigma(s)=\frac1{1+e^{-s}}",
    ),
    Term(
        "Softmax",
        "The extension of the sigmoid to more than two classes. It turns a score for each class "
        "into probabilities that sum to 1.",
        Picture("softmax"),
        r"p_c=e^{s_c}\big/\textstyle\sum_je^{s_j}",
    ),
    Term(
        "Standardisation",
        "Shifting and scaling each feature to mean 0 and standard deviation 1. It usually lowers "
        "the condition number.",
        Picture("lessons", "lesson", "7"),
        r"(x-\mu)/\text{sd}",
    ),
    Term(
        "Stochastic gradient descent",
        "Gradient descent with the gradient estimated from a random batch of points. Each step "
        "is cheaper, and noisy.",
        Picture("lessons", "lesson", "14"),
        r"\W\leftarrow\W-\eta\,g_{\text{batch}}",
    ),
    Term(
        "Suboptimality",
        "How far the loss is above its minimum. On a log axis, linear convergence is a straight "
        "line against the step.",
        Picture("", "view", "gap"),
        "L-L^*",
    ),
    Term(
        "Test set",
        "Points that are held out of training, to estimate how well the model does on new data.",
        Picture("beyond", "part", "overfit"),
    ),
    Term(
        "Threshold",
        "The probability at or above which a point is predicted positive. Lowering it raises "
        "recall, and gives more false positives.",
        Picture("", "view", "threshold"),
        r"p\ge\tau",
    ),
)
TERMS = {term.name: term for term in (*_TERMS, *COURSE_TERMS)}
