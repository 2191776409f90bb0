"""The list of results, closing the evening, and its zip."""
