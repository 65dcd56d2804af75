"""Rooms of phones.

    the lecturer's session → synchroniser → store (SQLite) ← hub ← a websocket for each phone

The hub's `routes` are added to Streamlit's own server. On a machine that only the lecturer can
reach, a `listener` serves them to the network instead, from a process of its own.
"""
