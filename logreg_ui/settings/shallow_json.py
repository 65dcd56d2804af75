"""JSON from a user. In Pyodide, deep nesting raises no error: it crashes the interpreter."""

import json
import re
from itertools import accumulate
from typing import Any

DEEPEST = 50


def read_json(content: bytes) -> Any:
    """Raises `ValueError` if the content is not JSON, or is nested deeper than any file of ours."""
    text = content.decode(json.detect_encoding(content), "surrogatepass")
    unquoted = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    steps = (1 if bracket[0] in "[{" else -1 for bracket in re.finditer(r"[][{}]", unquoted))
    if any(depth > DEEPEST for depth in accumulate(steps)):
        raise ValueError("nested too deeply")
    return json.loads(text)
