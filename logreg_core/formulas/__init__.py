"""A loss from text.

Read in order: `tokens`, `parser`, `means`, `roles`, `conventions`, `algebra`, `derivatives`,
`program`, `loss`.

The text only ever becomes a tree of arithmetic. None of it is run as code.
"""
