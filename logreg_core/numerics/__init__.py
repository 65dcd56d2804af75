"""Numerical tools that the textbook modules use: stable special functions and linear algebra."""
