"""A season's pages."""
