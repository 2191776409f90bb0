"""The speed that people feel, in Chromium with no GPU."""
