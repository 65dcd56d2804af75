"""The menu of pages, which every host with pages draws alike. Its style is in `css/menu.css`."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from logreg_ui.app.requests.navigation import Go
from logreg_ui.hosts.web.tags import as_json, tag
from logreg_ui.settings.site_map import SITE_MAP, MenuEntry


def menu_html(here: str, href: Callable[[str], str]) -> str:
    def link(entry: MenuEntry) -> str:
        about = {"href": href(entry.path), "data_request": as_json(Go(entry.path))}
        return tag("a", escape(entry.name), **about, aria_current=entry.path == here and "page")

    groups = groupby(SITE_MAP.values(), lambda entry: entry.group)
    inside = (tag("b", escape(name)) + "".join(map(link, entries)) for name, entries in groups)
    return tag("nav", *inside, class_="lp-menu", aria_label="Pages")
