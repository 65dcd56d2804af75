"""A table of plain text, which every host draws alike. Its style is in `css/grids.css`."""

from html import escape

from logreg_ui.app.screen import Grid
from logreg_ui.hosts.web.tags import tag


def grid_html(grid: Grid) -> str:
    rows = (
        tag("tr", *(tag("td" if i else "th", escape(cell)) for cell in cells))
        for i, cells in enumerate(grid.rows)
    )
    return tag("div", tag("table", *rows), class_="lp-table", tabindex=0)
