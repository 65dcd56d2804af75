"""Scenes: what the player draws, as plain data. `player/js/types.js` lists their parts."""
