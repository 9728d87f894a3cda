"""Readers of bridge results: PBN, USEBIO, the event file, standings and travellers.

Each gives events whose records are rows: an *entry* for each pair, individual or team, a *result*
for each time that a board was played, and for teams their *matches* and *line-ups*. Only entries
and line-ups name people; the other rows refer to an entry by its number.
"""
