"""Rooms, in which students follow a lecture and vote from their phones."""
