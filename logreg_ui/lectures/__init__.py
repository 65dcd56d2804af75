"""Lectures: ordered lists of slides."""
