"""The baseline: the least that a Streamlit page with a control can be."""

import streamlit as st

st.text(f"value {st.slider('Learning rate', 0, 100, 50)}")
