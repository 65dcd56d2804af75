"""How numbers, names and colours look on every page."""
