"""Your data."""

import streamlit as st

from logreg_core import DataError
from logreg_ui.style.words import verbatim
from logreg_ui.web import controls, fitting, loading
from logreg_ui.web.page import open_page
from logreg_ui.web.session import visit

with open_page("data", fitting.FitSettings()) as page:
    shelf = visit().shelf
    with st.sidebar:
        loading.controls()
    st.title("Your data", anchor=False)
    loading.follow_up()
    if shelf is None:
        st.markdown(
            "In the sidebar (» on a phone), upload a **CSV, TSV or xlsx** file, paste cells, or "
            "pick an example. "
            "The table needs a header row, a column of class labels, and columns of numbers.\n\n"
            "Your data stays in this session's memory. It is not written to disk, put in a link "
            "or shown to anyone else."
        )
    else:
        fitting.preview(shelf)
        fitting.columns(shelf)
        try:
            data = shelf.dataset()
            with st.sidebar:
                controls.widget("link", disabled=data.k > 2)
                controls.widget("l2")
            fitting.rows_left_out(data)
            fitting.lone_classes(data)
            fitting.to_the_playground(shelf, data.k)
            fitting.exact_fit(shelf, data, page.settings)
        except DataError as refusal:
            st.warning(verbatim(str(refusal)))
