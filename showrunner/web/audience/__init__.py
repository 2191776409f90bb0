"""A guest's phone, and the host's page of guests."""
