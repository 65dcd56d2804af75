"""Starting the installed app."""

import runpy
import sys
from collections.abc import Sequence
from importlib.resources import files


def launch(options: Sequence[str]) -> None:
    # The wheel holds app.py, pages/ and .streamlit/ in this package, laid out as in a checkout.
    sys.argv = ["streamlit", "run", str(files("logreg_app") / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
