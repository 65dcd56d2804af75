"""The `logreg-playground` command. Any arguments go on to `streamlit run`."""

import runpy
import sys
from importlib.resources import files


def main() -> None:
    # The wheel holds app.py, pages/ and .streamlit/ in this package, laid out as in a checkout.
    sys.argv = ["streamlit", "run", str(files("logreg_app") / "app.py"), *sys.argv[1:]]
    runpy.run_module("streamlit", run_name="__main__")
