"""From a file as people save it to labelled points. Start with `reading`."""
