"""Pages for players: the ranking, a page for each player and event, the rules and the log.

`pages.Site` renders any one page, by its address, from a snapshot of the ledger, and reads only
what that page needs. `build` writes them all to a folder. What may be made public is settled in
two places: `people` says who is named and how, and `privacy` what is left of the officer's texts.
"""
