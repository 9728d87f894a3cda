"""The `ratings` command. Nothing in this package is public API."""
