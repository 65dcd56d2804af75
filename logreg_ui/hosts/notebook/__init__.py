"""The player and the playground as notebook widgets. Start with `widget`."""
