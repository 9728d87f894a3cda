"""Files in, records with their source lines out."""
