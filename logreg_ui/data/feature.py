"""The page Your data, and the files that can be saved from a table or an experiment."""

from collections.abc import Callable

from logreg_core.exact.summary import coefficient_rows
from logreg_ui.data import experiment_file
from logreg_ui.data.code import TABLE_FILE, Listing
from logreg_ui.data.fits import Fits, FitSettings
from logreg_ui.data.page import data_page, left_out_rows
from logreg_ui.exports.sheets import as_csv
from logreg_ui.screen.blocks import Page
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.state.places import Opening
from logreg_ui.state.state import State


class YourData(Feature):
    pages = (PageDefinition("data", "Your data", "Explore", Opening(FitSettings()), data_page),)

    def download(self, state: State, name: str, page: Callable[[], Page]) -> str | bytes | None:
        selection = state.tables.selection
        if name == "fit.csv" and selection:
            return as_csv(coefficient_rows(Fits(selection, state.settings).whole))
        if name == "left-out.csv" and selection:
            return as_csv(left_out_rows(selection))
        if name == TABLE_FILE and selection:
            return Listing(selection).csv
        if name == "experiment.json" and (title := page().title):
            return experiment_file.save(experiment_file.on_screen(state, title), state.sample)
        return None


FEATURE = YourData()
