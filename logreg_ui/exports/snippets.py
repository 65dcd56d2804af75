"""The numpy code from which a script is put together. Tests hold each piece to `logreg_core`."""

SIGMOID = """
@np.errstate(over="ignore")  # 1 / infinity is 0, as it should be
def sigmoid(s):
    return 1 / (1 + np.exp(-s))
"""

#: Each defines pointwise(s, y): a point's loss, and its first and second derivative in s.
LOSSES = {
    "ce": SIGMOID
    + '''

def pointwise(s, y):
    """Cross-entropy, its slope and its curvature."""
    return np.logaddexp(0, -y * s), -y * sigmoid(-y * s), sigmoid(s) * sigmoid(-s)
''',
    "ls": '''
def pointwise(s, y):
    """Squared error on the score, its slope and its curvature."""
    return (y - s) ** 2, 2 * (s - y), 2 * np.ones(s.shape + s.shape[1:]) * np.eye(s.shape[1])
''',
    "brier": SIGMOID
    + '''

def pointwise(s, y):
    """Squared error on the probability, its slope and its curvature."""
    right, wrong = sigmoid(y * s), sigmoid(-y * s)
    return wrong**2, -2 * y * wrong**2 * right, 2 * wrong**2 * right * (2 * right - wrong)
''',
    "probit": '''
import math


def pointwise(s, y):
    """-log Phi(y s), its slope and its curvature. A continued fraction serves the far tail."""
    m = y * s
    near, far = np.maximum(m, -10), np.maximum(-m, 10)
    lesser = np.vectorize(math.erfc)(np.abs(near) / math.sqrt(2)) / 2
    log_cdf = np.where(near > 0, np.log1p(-lesser), np.log(np.maximum(lesser, 1e-300)))
    excess = 0
    for i in range(30, 0, -1):
        excess = i / (far + excess)
    log_pdf = -m**2 / 2 - math.log(2 * math.pi) / 2
    hazard = np.where(m > -10, np.exp(np.minimum(log_pdf - log_cdf, 700)), far + excess)
    loss = np.where(m > -10, -log_cdf, np.log(far + excess) - log_pdf)
    return loss, -y * hazard, hazard * np.where(m > -10, hazard + m, excess)
''',
    "cloglog": '''
def pointwise(s, y):
    """-log P(y) where P(+1) = 1 - exp(-exp(s)), its slope and its curvature."""
    u = np.exp(np.clip(s, -600, 600))
    chance = -np.expm1(-u)
    pull = u * np.exp(-u) / chance
    loss = np.where(s < 0, np.log(u / chance) - s, -np.log1p(-np.exp(-np.maximum(u, 1))))
    bend = pull * np.where(u < 1e-4, u / 2 * (1 + np.minimum(u, 1) / 6), u + pull - 1)
    return np.where(y > 0, loss, u), np.where(y > 0, -pull, u), np.where(y > 0, bend, u)
''',
    "hinge": '''
def pointwise(s, y):
    """Hinge loss and its slope. It has no curvature."""
    return np.maximum(0, 1 - y * s), np.where(y * s <= 1, -y, 0), None
''',
    "perceptron": '''
def pointwise(s, y):
    """The perceptron's loss and its slope. It has no curvature."""
    return np.maximum(0, -y * s), np.where(y * s <= 0, -y, 0), None
''',
}

SOFTMAX = '''
def pointwise(s, y):
    """Softmax cross-entropy, its slope p - y and its curvature, without forming 1 - p."""
    log_p = s - np.logaddexp.reduce(s, axis=1, keepdims=True)
    p, same = np.exp(log_p), np.eye(s.shape[1])
    others, pairs = p * (1 - y), p[:, :, None] * p[:, None, :] * (1 - same)
    slope = others - y * others.sum(axis=1, keepdims=True)
    return -y * log_p, slope, same * pairs.sum(axis=2, keepdims=True) - pairs
'''

LINEAR = """
def scores(w, X):
    return X @ w.reshape(X.shape[1], -1)


def gradient(w, X=X, y=y):
    slope = pointwise(scores(w, X), y)[1]
    return (X.T @ slope).ravel() / len(X) + L2 * penalised * w
"""

NETWORK = """
def hidden(w, X):
    return np.tanh(X @ w[: 3 * UNITS].reshape(3, UNITS))


def scores(w, X):
    return hidden(w, X) @ w[3 * UNITS : -1, None] + w[-1]


def gradient(w, X=X, y=y):
    h, slope = hidden(w, X), pointwise(scores(w, X), y)[1]
    back = slope * w[3 * UNITS : -1] * (1 - h**2)
    total = np.r_[(X.T @ back).ravel(), (h.T @ slope).ravel(), slope.sum()]
    return total / len(X) + L2 * penalised * w
"""

LOSS = """

def loss(w):
    return pointwise(scores(w, X), y)[0].sum() / len(X) + L2 / 2 * penalised @ w**2
"""

PARABOLA = '''
# Newton works in whitened features Z = X @ T, so that it does not depend on their units.
n, d = X[:, :-1].shape
mean = X[:, :-1].mean(axis=0)
size = np.sqrt(X[:, :-1].var(axis=0) + L2)
size[size <= 1e-15 * np.abs(mean)] = np.inf
stacked = np.vstack([(X[:, :-1] - mean) / np.sqrt(n), np.sqrt(L2) * np.eye(d)]) / size
_, spread, axes = np.linalg.svd(stacked, full_matrices=False)
mix = axes[spread > 1e-13].T / spread[spread > 1e-13] / size[:, None]
Z = np.c_[(X[:, :-1] - mean) @ mix, np.ones(n)]
T = np.block([[mix, np.zeros((d, 1))], [-mean @ mix, 1]])
free = {free}


def parabola(w):
    """The directions in which the Hessian is diagonal, and the slope and curvature in each."""
    _, slope, bend = pointwise(scores(w, X), y)
    bend = free.T @ bend.reshape(n, len(free), len(free)) @ free
    basis = np.kron(T, free)
    shrink = L2 * basis.T * penalised
    g = (Z.T @ slope @ free).ravel() / n + shrink @ w
    H = np.einsum("ni,nab,nj->iajb", Z, bend, Z, optimize=True).reshape(len(g), -1) / n
    curvatures, axes = np.linalg.eigh(H + shrink @ basis)
    return basis @ axes, axes.T @ g, curvatures

'''
EVERY_SCORE = "np.eye(y.shape[1])"
CONTRASTS = "np.linalg.svd(np.ones((1, y.shape[1])))[2][1:].T  # only differences of scores matter"

OPTIMIZERS = {
    "gd": """
for step in range(STEPS):
    w = w - RATE * gradient(w)
""",
    "sgd": """
random = np.random.RandomState({optimizer.seed})
for step in range(STEPS):
    rows = random.randint(len(X), size={optimizer.batch})
    w = w - RATE{slowing} * gradient(w, X[rows], y[rows])
""",
    "momentum": """
velocity = 0
for step in range(STEPS):
    velocity = {optimizer.beta} * velocity + gradient(w)
    w = w - RATE * velocity
""",
    "adam": """
m, v, beta1, beta2 = 0, 0, {optimizer.beta1}, {optimizer.beta2}
for t in range(1, STEPS + 1):
    g = gradient(w)
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    w = w - RATE * (m / (1 - beta1**t)) / (np.sqrt(v / (1 - beta2**t)) + 1e-8)
""",
    "plain": PARABOLA
    + """
for step in range(STEPS):
    directions, slopes, curvatures = parabola(w)
    w = w - directions @ (slopes / np.copysign(np.maximum(abs(curvatures), 1e-12), curvatures))
""",
    "newton": PARABOLA
    + """
for step in range(STEPS):
    directions, slopes, curvatures = parabola(w)
    lengths = slopes / np.maximum(abs(curvatures), 1e-12)  # abs: always head downhill
    for share in 0.5 ** np.arange(60):  # halve the step until the loss falls
        trial = w - share * (directions @ lengths)
        if loss(trial) <= loss(w) - 1e-4 * share * (slopes @ lengths) + 1e-15:
            w = trial
            break
""",
    "perceptron": """
random = np.random.RandomState({optimizer.seed})
for step in range(STEPS):
    wrong = np.flatnonzero(y * scores(w, X) <= 0)
    i = wrong[int(random.rand() * len(wrong))]
    w = w + y[i] * X[i]
""",
}
