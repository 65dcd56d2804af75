"""All that a user has, as one value, and the operations on it that every feature needs."""
