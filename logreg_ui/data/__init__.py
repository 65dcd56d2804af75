"""Your data: loading a table, choosing a model, and the maximum-likelihood fit."""
