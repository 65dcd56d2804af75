"""The menu of pages, which every host with pages draws alike. Its style is in `css/menu.css`."""

from functools import lru_cache
from html import escape
from itertools import groupby

from logreg_ui.requests.navigation import Go
from logreg_ui.screen.feature import PAGES, PageDefinition
from logreg_ui.state.addresses import Address
from logreg_ui.web.routes import Routes
from logreg_ui.web.tags import as_json, tag


@lru_cache(maxsize=64)
def menu_html(here: str, routes: Routes) -> str:
    def link(entry: PageDefinition) -> str:
        about = {
            "href": routes.href(Address(entry.path, "")),
            "data_request": as_json(Go(entry.path)),
        }
        return tag("a", escape(entry.name), **about, aria_current=entry.path == here and "page")

    groups = groupby(PAGES.values(), lambda entry: entry.group)
    inside = (tag("b", escape(name)) + "".join(map(link, entries)) for name, entries in groups)
    return tag("nav", *inside, class_="lp-menu", aria_label="Pages")
