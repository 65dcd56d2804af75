"""A table of plain text, which every host draws alike. Its style is in `css/grids.css`."""

from html import escape

from logreg_ui.screen.blocks import Grid
from logreg_ui.web.tags import tag


def grid_html(grid: Grid) -> str:
    rows = (
        tag("tr", *(_cell(cell, header=i == 0) for cell in cells))
        for i, cells in enumerate(grid.rows)
    )
    return tag("div", tag("table", *rows), class_="lp-table", tabindex=0)


def _cell(text: str, header: bool) -> str:
    """Words may wrap on a phone, but a number broken at its minus sign would be misread."""
    return tag("th" if header else "td", escape(text), data_words=" " in text)
