"""Names, numbers and records as text."""
