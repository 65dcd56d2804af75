"""One HTML file that plays a scene, with no server and no network."""

import json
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
.lp, .lp * {{ box-sizing: border-box; }}
</style>
<main></main>
<script>
const {{ mount, setTheme }} = {script};
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
mount(document.querySelector("main"), {delivery});
</script>
</html>
"""


def replay(scene: Scene) -> str:
    delivery = {**pack(scene), "cue": {"id": "saved", "at": 0, "speed": "1", "play": False}}
    return _PAGE.format(
        title=escape(scene.title),
        styles=bundle.styles(),
        script=bundle.script(),
        delivery=json.dumps(delivery).replace("<", "\\u003c"),  # so that no text can end the script
    )
