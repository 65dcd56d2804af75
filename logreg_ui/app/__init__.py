"""The application, which knows no host.

    request → update(state, request) → State → render(state) → Screen → host

Read `state` and `screen` first. `requests/` changes a state, and `pages/` shows one.
"""
