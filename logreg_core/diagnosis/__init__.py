"""What became of a run, and why: minima, outcomes and separation."""
