"""Knock-out tournaments."""
