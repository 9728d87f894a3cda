"""From readings of files to events: check, say who is who, tell new from known, record."""
