"""An immutable `Match`, and the commands that each return a new one.

Pure, like the games: the time and the shuffles' seeds are passed in, and nothing is stored.
"""
