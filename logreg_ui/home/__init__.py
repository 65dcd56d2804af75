"""The playground's own page, typed losses, and the trials of a loss.

The folder is not called `playground`, because that is the name of the notebook's function.
"""
