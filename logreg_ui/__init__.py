"""What the pages share. Only `logreg_ui.web` knows about Streamlit."""
