"""Read models: disposable tables worked out from the stored facts, and what keeps them current.

A `View` is the ledger at one position. An index (`update`) says which facts bear on which subject.
Applying an event's amendments (`amendments`, `history`) gives the history in force, which the rules
rate a month at a time (`rating`, `accounts`). What writes and queries both need is here too:
finding a player or a pool (`lookup`), who moved (`changes`), `findings` and `invariants`.
"""
