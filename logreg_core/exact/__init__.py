"""The exact fit, for tables of any size and scale. Start with `inference`."""
