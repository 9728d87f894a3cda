"""The stored format: a chain of facts that only grows, and what is kept beside it.

Each fact (`facts`) is stored with a hash that ties it to the one before (`chain`). Whatever may
name a person is kept in tables beside the chain, which holds only its salted digest: their details
(`personal`), free text (`texts`) and the rows of imported files (`originals`). So it can be erased,
and cannot be changed unseen. A `Stream` reads and appends facts within one transaction of a
`Database`. `secrets` holds what the chain must know nothing of.
"""
