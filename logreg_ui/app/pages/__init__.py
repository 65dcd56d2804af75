"""Each page: a function from the state to what it shows."""
