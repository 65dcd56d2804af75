"""An optimizer with a hyperparameter of its own needs its class and one registry line."""

import re

import pytest

from logreg_core import DataError, hyperparameter
from logreg_core.optimizers import FirstOrder
from logreg_core.traits import proximal
from logreg_ui import playground
from tests.project_copy import ROOT, ProjectCopy

MANUAL = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
[DEFINITION] = re.findall(r"@dataclass\(frozen=True\)\nclass RMSProp.*?yield w\n", MANUAL, re.S)
[REGISTRY_LINE] = re.findall(r'`("rmsprop": Method.*?)`', MANUAL)


def test_once_it_is_registered_everything_follows(tmp_path):
    project = ProjectCopy(tmp_path)
    project.append("logreg_core/optimizers.py", DEFINITION)
    project.replace(
        "logreg_ui/settings/methods.py",
        "METHODS = {",
        f"from logreg_core.optimizers import RMSProp\nMETHODS = {{{REGISTRY_LINE}",
    )
    assert "5 passed" in project.python("-m", "pytest", "-q", "tests/ui/registered_rmsprop.py")
    claims = project.python("-m", "pytest", "-q", "tests/ui/test_methods.py", "-k", "rmsprop")
    assert "1 passed" in claims


def defined(source=DEFINITION):
    names = {"FirstOrder": FirstOrder, "hyperparameter": hyperparameter, "proximal": proximal}
    exec(f"import numpy as np\nfrom dataclasses import dataclass\n{source}", names)
    return names["RMSProp"]


def test_a_notebook_takes_its_hyperparameter_as_a_setting():
    kind = defined()
    widget = playground(optimizer=[kind(0.1, 0.5), kind(0.1)], rho2=0.7)
    assert [run.optimizer.rho for run in widget.runs] == [0.5, 0.7]
    assert [run.optimizer.rho for run in playground(kind(0.1), rho=[0.2, 0.3]).runs] == [0.2, 0.3]
    with pytest.raises(DataError, match="rho1=2"):
        playground(kind(0.1), rho=2)


@pytest.mark.parametrize(("name", "why"), [("steps", "is a setting"), ("batch", "differently")])
def test_a_name_that_is_taken_is_refused(name, why):
    with pytest.raises(DataError, match=why):
        playground(defined(DEFINITION.replace("rho", name))(0.1))
