"""What became of a run, and why: its trajectory, the minima near it, and its outcome."""
