"""What the chess formats are made of. Their readers are in `formats`."""
