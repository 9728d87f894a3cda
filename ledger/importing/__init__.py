"""Importing: plan what the files add to the ledger, check the plan, then store it.

1. `reading` reads the files, each as its source was read before.
2. `selecting` keeps the events of the speed that was asked for, and `dating` dates them.
3. `grouping` finds the files that tell of one tournament, and what the ledger holds of it.
4. `reconciling` makes each group one tournament, with each fact from its best source.
5. `checking` finds the rows that cannot be taken, and what the officer must be asked.
6. `storing` stores the plan as one decision.

`importer` runs them in turn, and `plan` has what they hand on. Only the last one writes. The
others see the ledger through `existing`, `directory` and `past`, which stand for an empty ledger
when they are given no view.
"""
