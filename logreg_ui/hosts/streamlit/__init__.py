"""The application, drawn by Streamlit."""
