import json

import pytest

from logreg_ui.settings.shallow_json import DEEPEST, read_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brackets_in_text_and_side_by_side_are_not_nesting(encoding):
    content = {"a\\": '"' + "[{" * 99, "é": [[1]] * 99}
    assert read_json(json.dumps(content, ensure_ascii=False).encode(encoding)) == content


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"]\\"]\\\\":', b"}")])
def test_deep_nesting_is_refused(opening, closing):
    assert read_json(opening * DEEPEST + b"1" + closing * DEEPEST)
    with pytest.raises(ValueError, match="too deeply"):
        read_json(opening * (DEEPEST + 1) + b"1" + closing * (DEEPEST + 1))
