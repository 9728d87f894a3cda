"""The product's own games file and players file."""
