"""Readers of chess results: PGN, FIDE's TRF, crosstables, pairing pages and player cards.

PGN and pairing pages state each game once. The others state it on both players' lines: a line
becomes a `Card`, and `cards` makes a game of two outcomes that agree.

Tables come as a sheet, as text (`text_layouts`) or as a web page (`pages`), and each becomes a list
of `PageRow`. The rows above a table are its `captions`, which name and date the event.

A reader tells what one file says, and marks what it had to guess. Several files' accounts of one
tournament are put together later, by `ledger.importing`.
"""
