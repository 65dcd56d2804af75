"""The playground as plain files: the same Python, in a worker in the browser."""
