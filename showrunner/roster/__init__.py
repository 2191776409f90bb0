"""The roster of contestants, and reading it from a sign-up sheet."""
