"""The host's pages of a stage's heats, and what a guest can say about playing in them."""
