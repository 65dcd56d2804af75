"""A Screen as plain HTML, for the hosts that have no widgets of their own."""
