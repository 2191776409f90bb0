"""A contestant's pages: pairing, the seat itself, and the rules."""
