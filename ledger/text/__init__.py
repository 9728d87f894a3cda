"""Text that belongs to no layer: when two names are one, and how numbers and records are shown."""
