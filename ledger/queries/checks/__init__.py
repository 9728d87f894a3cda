"""The kinds of finding that can be seen in what a ledger holds.

Each is a function from a `PoolCopy` to findings, with their sentences and repairs. A check that is
sure of its repair makes it in the copy, so that one fault gives one finding: the later checks see
what would be left. `ledger.queries.checking` lists them in order.
"""
