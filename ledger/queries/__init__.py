"""Questions put to a ledger.

Each query is a function of a `View`, which is the ledger at one position, and returns records of
`ledger.results`. It stores nothing. A write may use a query, and never the reverse.
"""
