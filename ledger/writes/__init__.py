"""Decisions. Each gathers facts in a command, and may use a query."""
