"""A user's table and the columns chosen from it, which any page can plot."""
