"""A search for the most expensive request that the budget allows.

Each kind of request gets the most steps that are allowed. It prints the CPU seconds that each
takes, and the longest that its watcher was kept waiting. Name groups to run only those.
"""

import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import process_time
from urllib.parse import parse_qsl

import numpy as np
from openpyxl import Workbook
from threadpoolctl import threadpool_limits

from logreg_core import DataError, Dataset, held_out, maximum_likelihood, read_table
from logreg_core.errors import CancelledError
from logreg_ui.course import generative
from logreg_ui.experiment import Experiment, budget
from logreg_ui.experiment.samples import Sample, draw_sample, uploaded
from logreg_ui.lessons import LESSONS
from logreg_ui.scene.packing import pack
from logreg_ui.settings import query
from logreg_ui.settings.schema import PLAYGROUND
from logreg_ui.views.stage import stage

Candidates = Iterator[tuple[str, Callable[[], object]]]
STEPS = (2000, 1500, 1000, 700, 500, 300, 200, 100, 50, 20, 10)


def four(losses: str, opt: str = "gd") -> str:
    """Four runs that share no work."""
    runs = enumerate((losses.split() * 4)[:4], 1)
    methods = ["adam", "momentum", "gd", "sgd"] if opt == "mixed" else [opt] * 4
    return "runs=4&" + "&".join(
        f"loss{i}={loss}&opt{i}={methods[i - 1]}&lr{i}=0.0{i}" for i, loss in runs
    )


class Allowed(BaseException):
    """Work has begun, so it was not refused."""


def is_allowed(job: Callable[[], object]) -> bool:
    def stop(done: float) -> None:
        raise Allowed

    try:
        with budget.with_progress(stop):
            job()
    except CancelledError:
        return False
    except Allowed:
        pass
    return True


def playground(link: str, sample: Callable[..., Sample]) -> tuple[str, Callable[[], object]]:
    settings, problems = query.read(dict(parse_qsl(link)), PLAYGROUND)
    assert not problems, problems
    points = sample(settings)
    priced = Experiment(replace(settings, steps=0), points)  # its features pass checkpoints too
    for steps in [settings.steps] if "steps=" in link else STEPS:
        longest = replace(settings, steps=steps)
        if is_allowed(partial(Experiment, longest, priced.sample)):
            break
    name = link if "steps=" in link else f"{link}&steps={steps}"
    return name, lambda: pack(stage(Experiment(longest, replace(points)), ""))


def table(rows: int, features: int, classes: int, apart: float) -> Dataset:
    random = np.random.RandomState(0)
    y = np.arange(rows) % classes
    return Dataset(random.randn(rows, features) + apart * random.randn(classes, features)[y], y)


def generated() -> Candidates:
    for link in (
        "model=net&view=sweep&n=1000&steps=300",
        f"n=2500&model=net&units=16&view=sweep&{four('probit', 'mixed')}",
        f"n=2500&model=net&units=16&view=sweep&{four('probit', 'adam')}",
        f"n=2500&model=net&units=16&view=gradient&{four('probit', 'adam')}",
        f"n=2300&far=200&ghost=1&model=net&units=16&view=sweep&{four('probit', 'adam')}",
        f"shape=circle&classes=6&n=833&model=poly&degree=6&std=1&view=sweep&{four('ce', 'adam')}",
        f"shape=spirals&n=2500&bayes=1&model=poly&degree=6&std=1&{four('hinge brier probit ce')}",
        f"n=2500&view=landscape&{four('probit cloglog brier ce')}",
    ):
        yield playground(link, draw_sample)


def uploads() -> Candidates:
    """100,000 rows."""
    for classes, apart, link in (
        (2, 1, four("ce")),
        (2, 1, f"view=gradient&{four('ls hinge')}"),
        (2, 1, f"view=landscape&{four('probit cloglog brier ce')}"),
        (2, 1, f"view=sweep&{four('probit')}"),
        (2, 1, f"model=net&units=16&view=hidden&{four('ce hinge', 'adam')}"),
        (2, 9, f"model=poly&degree=6&std=1&view=threshold&{four('hinge brier probit ce')}"),
        (6, 1, f"model=poly&degree=6&std=1&{four('ce ls', 'newton')}"),
        (6, 9, f"model=poly&degree=6&std=1&view=sweep&{four('ce', 'adam')}"),
    ):
        points = uploaded(table(100_000, 2, classes, apart))
        name, job = playground(link, lambda _, points=points: points)
        yield f"{classes} classes, {apart} apart: {name}", job


def exact_fits() -> Candidates:
    def fit(data: Dataset, l2: float) -> None:
        budget.check_exact_fit(data, l2)
        maximum_likelihood(data, l2=l2)
        held_out(data, l2=l2)

    for *shape, l2 in (
        (2000, 39, 50, 0, 0),
        (2000, 39, 50, 1, 0),
        (2000, 39, 50, 1, 0.0001),
        (100_000, 100, 2, 0.1, 0),
        (100_000, 100, 2, 3, 0),
        (100_000, 20, 25, 0.1, 0),
        (100_000, 39, 50, 0.1, 0),
    ):
        name = "{:,} × {}, {} classes, {} apart".format(*shape)
        yield f"{name}, l2={l2}", partial(fit, table(*shape), l2)


def files() -> Candidates:
    def read(content: bytes) -> None:
        found = read_table(content)
        Dataset.from_table(found, found.numeric[1:], found.labels[0])

    cells = np.random.RandomState(0).randint(10, size=(100_000, 100)).tolist()
    rows = [[f"x{j}" for j in range(100)], *cells]
    yield "20 MB of CSV", partial(read, "\n".join(",".join(map(str, r)) for r in rows).encode())
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows[:20_000]:
        sheet.append(row[:20])
    book.save(saved)
    yield "A workbook of 400,000 cells", partial(read, saved.getvalue())


def course() -> Candidates:
    for number, n in (("15", 500), ("11", 2000), ("16", 1600)):
        settings = replace(LESSONS[number].settings, n=n)
        repeat = partial(LESSONS[number].repeat, settings, range(100))
        yield f"Lesson {number} on 100 seeds, n={n}", lambda repeat=repeat: sum(repeat())
    s = replace(generative.DEFAULTS, shape="spirals", l2=0.0)
    yield "Learning curves", lambda: generative.curves(s, draw_sample(s))


def measure(job: Callable[[], object]) -> tuple[float, float, str]:
    calls, ending = [process_time()], ""
    try:
        with budget.with_progress(lambda _: calls.append(process_time())):
            job()
    except DataError as refusal:
        ending = str(refusal)[:60]
    calls.append(process_time())
    return calls[-1] - calls[0], np.diff(calls).max(), ending


def main() -> None:
    threadpool_limits(1)
    groups = {group.__name__: group for group in (generated, uploads, exact_fits, files, course)}
    print("| CPU seconds | Longest gap | Request | Ending |\n| --- | --- | --- | --- |")
    for group in sys.argv[1:] or groups:
        for name, job in groups[group]():
            seconds, gap, ending = measure(job)
            print(f"| {seconds:.1f} | {gap:.2f} | {name} | {ending} |", flush=True)


if __name__ == "__main__":
    main()
