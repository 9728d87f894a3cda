"""Whole processes timed beside the script that a user would write instead. Not tests."""
