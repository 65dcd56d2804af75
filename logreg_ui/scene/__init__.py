"""Scenes: what the player draws, as typed values.

`layout` has the whole, `marks` and `models` what a panel holds, and `packing` sends it.
"""

from logreg_ui.scene.layout import Scene

__all__ = ["Scene"]
