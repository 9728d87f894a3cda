"""What the readers of bridge files share, and the parts of the larger ones."""
