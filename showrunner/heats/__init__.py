"""Heats: a stage's guests all play at once, on their own phones, in Swiss rounds."""
