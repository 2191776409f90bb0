"""A match's trail, replay, report and exports. Only hosts can open them."""
