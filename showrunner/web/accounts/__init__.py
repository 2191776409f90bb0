"""Hosts' accounts, and signing in."""
