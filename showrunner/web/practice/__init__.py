"""Playing the bot and watching a demonstration, with no pairing."""
