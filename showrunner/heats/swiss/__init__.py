"""The heats' rules. Nothing here knows of Django, the clock or I/O."""
