"""Guests who play along on their phones: who they are, what they answer, and their points."""
