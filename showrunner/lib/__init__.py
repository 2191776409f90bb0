"""Helpers that know no feature."""
