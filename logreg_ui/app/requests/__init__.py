"""All that a visitor can ask for. A request is a small value that knows how to apply itself."""
