"""Styles, scripts and fonts: read once, named by their hash, and served from memory."""
