"""One HTML file that plays a scene, with no server and no network."""

import json
from dataclasses import replace
from html import escape

from logreg_ui.player import bundle
from logreg_ui.scene import Scene
from logreg_ui.scene.packing import pack

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{styles}
body {{ margin: 0; background: var(--lp-paper); font-family: system-ui, sans-serif; }}
main {{ position: relative; height: max(100vh - 24px, 460px); margin: 12px; }}
</style>
<main></main>
<script>
{script}
logreg.start(document.querySelector("main"), {delivery});
</script>
</html>
"""


def replay(scene: Scene, at: int = 0, speed: str = "1") -> str:
    """It opens at rest, at the step `at`. Nothing in it can be changed, so it has no hint."""
    scene = replace(scene, hint="", compact=False, slide=False)
    delivery = {"scene": pack(scene), "cue": {"id": 0, "at": at, "speed": speed, "play": False}}
    return _PAGE.format(
        title=escape(scene.title),
        styles=bundle.styles("body", "body.dark"),
        script=bundle.replay_script(),
        delivery=json.dumps(delivery).replace("<", "\\u003c"),  # so that no text can end the script
    )
