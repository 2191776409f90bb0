"""Keeping every screen current: frames, and the sockets that carry them."""
