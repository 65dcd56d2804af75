from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import pytest

from logreg_core.numerics.caching import cached


@dataclass(frozen=True)
class Job:
    work: object

    @cached
    def result(self):
        return self.work()


def test_a_value_is_computed_once_for_each_instance():
    numbers = iter(range(9))
    first, second = Job(numbers.__next__), Job(numbers.__next__)
    assert [first.result, second.result, first.result, second.result] == [0, 1, 0, 1]


def test_a_failure_is_not_kept():
    divisors = [2, 0]
    job = Job(lambda: 1 / divisors.pop())
    with pytest.raises(ZeroDivisionError):
        _ = job.result
    assert job.result == 0.5


def test_one_instance_does_not_wait_for_another():
    """The slow one ends well only if the quick one is computed while it is still at work."""
    started, overtaken = Event(), Event()
    slow, quick = Job(lambda: started.set() or overtaken.wait(20)), Job(overtaken.set)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(lambda: slow.result)
        started.wait()
        _ = quick.result
        assert waiting.result()
