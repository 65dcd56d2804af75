"""Runs a manual page's examples, and uses each control, where Streamlit is not installed."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from logreg_ui import playground

assert not any(map(find_spec, ("streamlit", "starlette", "plotly", "pandas")))
examples = re.findall(r"```python\n(.*?)```", Path(sys.argv[1]).read_text(encoding="utf-8"), re.S)
assert examples
for code in examples:
    exec(code, {"__name__": "example"})

widget = playground()
requests = [{"kind": "NewSample"}, {"kind": "ShowDialog", "name": "save"}]
requests += [{"kind": "Download", "name": name} for name in ("run.py", "replay.html", "data.csv")]
widget.answer({"tab": "view", "number": 1, "requests": list(enumerate(requests, 1))})
assert len(widget.picture["files"]) == 3 and not widget.picture["html"]["above"]
