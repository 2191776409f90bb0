"""High Card, byte for byte as 1.0.0 shipped it. Never edit its `games/` or `templates/`."""
