"""A whole Screen, in the form in which every host's script receives it."""

from typing import Any

from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Permalink, Screen, walk
from logreg_ui.screen.feature import PAGES
from logreg_ui.web.html import blocks_html, dialog_html
from logreg_ui.web.markdown import phrase_html
from logreg_ui.web.menu import menu_html
from logreg_ui.web.routes import Routes


def picture(screen: Screen) -> dict[str, Any]:
    """The scene, and what the player and the keyboard need to know beside it."""
    return {
        "title": PAGES[screen.path].title,
        "scene": screen.page.scene and pack(screen.page.scene),
        "cue": vars(screen.cue),
        "undo": screen.undo,
        "turns": screen.turns,
        "toast": phrase_html(screen.toast),
    }


def screen_html(screen: Screen, routes: Routes) -> dict[str, str]:
    """Each region of the page."""
    menu = menu_html(screen.path, routes) if screen.menu else ""
    return {
        "above": blocks_html(screen.above, routes),
        "main": blocks_html(screen.page.main, routes),
        "side": menu + blocks_html(screen.page.sidebar, routes),
        "dialog": dialog_html(screen.dialog, routes),
    }


def link_on(screen: Screen, routes: Routes) -> str:
    """The one that a Copy button copies, if there is one."""
    blocks = walk([*screen.page.main, *(screen.dialog.blocks if screen.dialog else ())])
    links = [routes.href(each.address) for each in blocks if isinstance(each, Permalink)]
    return links[-1] if links else ""
