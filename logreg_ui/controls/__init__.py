"""The controls that several features share, built from the definitions of the settings."""
