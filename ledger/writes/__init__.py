"""Decisions. Each checks its request, gathers facts in a `Command`, and may use a query.

Most return a `Staged` decision for their caller to close, so that a file of repairs can carry out
many of them as one.
"""
