"""Whole processes, each timed beside something that it should keep pace with. Not tests.

A *case* (`cases`) makes its input, and lists *jobs*: commands to time. The jobs take turns, so
that a busy moment of the machine falls on all alike. docs/limits.md holds the figures.
"""
