"""The NAF's formats."""
