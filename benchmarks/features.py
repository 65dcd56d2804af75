"""A chapter, the column table and repeated samples: at a usual size, and at ten times that.

Each time is Python's, from a request to the HTML and the packed scene that a host sends.
"""

import time
from itertools import count

import numpy as np

from logreg_ui.data.requests import LoadFile
from logreg_ui.hosts.site.worker import site_routes
from logreg_ui.state.request import Upload
from logreg_ui.web.screens import picture, screen_html
from tests.app.visitor import Visitor

#: Each request has a seed of its own, so that no cache holds its answer.
SEEDS = count(100)
SGD = "shape=square&n=100&far=0&runs=1&opt1=sgd&shuffle1=1&auto1=0&lr1=0.01&tolerance=0.01"


def link(address):
    return lambda: lambda: Visitor(f"{address}&v=4&seed={next(SEEDS)}")


def table(rows):
    """Twelve columns of decimals, four of whole numbers, three of text, and the outcome."""
    random = np.random.RandomState(next(SEEDS))
    columns = [
        *random.randn(12, rows).round(3),
        *random.randint(90, size=(4, rows)),
        *random.choice(["north", "south", "east", "west"], (3, rows)),
        random.choice(["yes", "no"], rows),
    ]
    lines = [[*(f"x{j}" for j in range(19)), "passed"], *np.transpose(columns).tolist()]
    return Upload("table.csv", "\n".join(map(",".join, lines)).encode())


def upload(rows):
    def prepare():
        visitor, file = Visitor("data"), table(rows)
        return lambda: visitor.do(LoadFile(file))

    return prepare


def change_of_role(rows):
    def prepare():
        visitor = upload(rows)()()
        return lambda: visitor.enter("Role of `x3`", "ignored")

    return prepare


def seconds(prepare):
    """The least of three."""
    times = []
    for job in (prepare() for _ in range(3)):
        start = time.perf_counter()
        screen = job().screen
        picture(screen), screen_html(screen, site_routes("./"))
        times.append(time.perf_counter() - start)
    return min(times)


FEATURES = {
    "the softmax chapter, 50 points per class": lambda x: link(f"softmax?n={50 * x}"),
    "the network's chapter, likewise": lambda x: link(f"beyond?part=network&n={50 * x}"),
    "the column table, 10,000 rows": lambda x: upload(10_000 * x),
    "a change in it": lambda x: change_of_role(10_000 * x),
    "20 samples of the first screen": lambda x: link(f"?view=repeat&samples={20 * x}"),
    "20 samples of shuffled SGD": lambda x: link(f"?view=repeat&samples={20 * x}&{SGD}"),
}


def main():
    first = seconds(link("?run=1"))
    print(f"the first screen: {1000 * first:.0f} ms")
    for name, at_size in FEATURES.items():
        usual, large = (seconds(at_size(times)) for times in (1, 10))
        print(
            f"{name}: {1000 * usual:.0f} ms, {usual / first:.1f} first screens; at ten times the "
            f"size {1000 * large:.0f} ms, {large / usual:.1f} times as long",
            flush=True,
        )


if __name__ == "__main__":
    main()
