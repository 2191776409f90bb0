"""The host's tournament pages."""
