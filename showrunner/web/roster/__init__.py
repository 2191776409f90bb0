"""The roster's page."""
