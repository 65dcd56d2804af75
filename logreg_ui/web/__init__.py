"""A Screen as HTML, with the JavaScript and CSS that every host uses to show it."""
