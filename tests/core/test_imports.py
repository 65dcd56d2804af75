import subprocess
import sys

import logreg_core


def test_training_loads_only_the_textbook_modules():
    code = "import sys, logreg_core.training; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [name for name in loaded if name.startswith("logreg")]
    assert "logreg_core.optimizers" in ours and len(ours) <= 25
    assert {name.split(".")[1] for name in ours if name.count(".") > 1} == {"numerics"}


def test_every_public_name_can_be_imported():
    assert [getattr(logreg_core, name).__name__ for name in dir(logreg_core)] == dir(logreg_core)
    assert not hasattr(logreg_core, "Missing")
