"""A Screen, in the form in which the site's script shows it."""

from typing import Any

from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.feature import PAGES
from logreg_ui.state.addresses import Address
from logreg_ui.web.html import blocks_html, dialog_html, href
from logreg_ui.web.markdown import phrase_html
from logreg_ui.web.menu import menu_html


def as_page(screen: Screen, base: str) -> dict[str, Any]:
    menu = menu_html(screen.path, lambda page: href(Address(page, ""), base)) * screen.menu
    return {
        "title": PAGES[screen.path].title,
        "scene": screen.page.scene and pack(screen.page.scene),
        "toast": phrase_html(screen.toast),
        "html": {
            "above": blocks_html(screen.above, base),
            "main": blocks_html(screen.page.main, base),
            "side": menu + blocks_html(screen.page.sidebar, base),
            "dialog": dialog_html(screen.dialog, base),
        },
    }
