"""Showrunner runs a live, TV-style match of a card duel."""

__version__ = "1.1.0"
