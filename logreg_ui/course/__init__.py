"""The pages of the course: their settings, pictures and words."""
