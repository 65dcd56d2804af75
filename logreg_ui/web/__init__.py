"""The Streamlit side: each visitor's state, the controls, and the frame round every page."""
