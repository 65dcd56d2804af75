"""Ways to take a run away: code, a replay, tables, and the experiment itself."""
