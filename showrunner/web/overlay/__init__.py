"""The studio overlay, and its files and feed for OBS and vMix."""
