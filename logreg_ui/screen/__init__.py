"""What a user sees, as typed data, and the interface through which a feature supplies it."""
