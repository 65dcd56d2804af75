"""Older links. A link leaves out what its page opens with, so each format has its own openings."""

#: What turns today's opening into the one of format 1, by page and section.
FORMAT_1: dict[str, dict[str, str]] = {
    "/": {"start1": "", "start2": "", "n": "100", "seed": "1"},
    "lessons/1": {"n": "100", "far": "30", "farat": "12_2"},
    "score/": {"part": "plane", "start": "0_0_0"},
    "likelihood/": {"part": "gaussian", "start": "0_0_0"},
    "step/": {"part": "numbers", "first": "0"},
    "softmax/": {"at": "0"},
    "generative/": {"start": "0_0_0"},
    **{f"beyond/{part}": {"at": "0"} for part in ("features", "overfit", "network")},
}
