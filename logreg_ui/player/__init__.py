"""The browser's side: JavaScript that replays a scene, and the code that bundles it."""
