"""The requests that several features share. Each is a value that applies itself to a state."""
