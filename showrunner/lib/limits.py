"""Limits on sizes, connections and rates. Each is far above what a show needs."""

BODY_BYTES = 64 * 1024
UPLOAD_BYTES = 32 * 1024 * 1024
"""The heaviest picture, and its form. deploy/nginx.conf has the same number."""
JSON_DEPTH = 16
FRAME_BYTES = 1024
"""From a screen to the server. Screens send only heartbeats."""
MESSAGES_A_BEAT = 20

SCREENS_A_ROLE = 12
"""On one stage. Further `house` screens are served as viewers."""
VIEWERS = 20_000
"""For each server process."""

ACTIONS_A_SECOND = 1000
"""For each caller on each stage."""
GUESSES_A_MINUTE = 10
"""Wrong pairing codes, or wrong passwords, from one address."""
WRONG_KEYS_A_MINUTE = 600
"""From one address. A request with a right key is never limited."""

GUESTS = 2000
"""On one stage."""
GUEST_NAME = 40
JOINS_A_MINUTE = 3000
"""From one address, which a router may share among all the guests."""
WRONG_AUDIENCE_CODES_A_MINUTE = 600
"""From one address."""
ANSWERS_IN_5_SECONDS = 100
"""For each guest."""
CHANGES_OF_MIND_A_MINUTE = 10
"""Sitting out, leaving or coming back, for each guest. Each is an entry in the heats' chain."""
