"""Rooms of phones.

    her session → keeper → store (SQLite) ← hub ← a websocket for each phone

The hub's `routes` are added to Streamlit's own server. On a machine that only she can reach, a
`door` serves them to the network instead, from a process of its own.
"""
